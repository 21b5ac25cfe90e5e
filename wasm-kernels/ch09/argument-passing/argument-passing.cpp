// region: Set-up: Text, which counts its copies, and compose()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

struct Text : hotloop::Counted {
  std::vector<std::string> lines;
};

// Each line is too long to fit inside its std::string.
[[gnu::noinline]] Text compose(int lines) {
  Text text;
  text.lines.reserve(lines);
  for (int line = 0; line < lines; ++line) {
    text.lines.emplace_back(40 + line % 20, 'x');
  }
  return text;
}
// endregion

// Two kinds of letter. Each keeps the text that it is given.
struct ByReference {
  explicit ByReference(const Text& text) : body(text) {}
  Text body;
};

struct ByValue {
  explicit ByValue(Text text) : body(std::move(text)) {}
  Text body;
};

// This only reads the text.
[[gnu::noinline]] std::uint32_t postage(const Text& text) {
  return 85 + text.lines.size() + text.lines.back().size();
}

// Two kinds of caller.
template <class Letter>
std::uint32_t temporary(int lines) {
  const Letter letter(compose(lines));
  return postage(letter.body);
}

template <class Letter>
std::uint32_t named(int lines) {
  Text draft = compose(lines);
  const Letter letter(draft);
  return postage(letter.body);
}

// region: Timing: each letter with each caller
template <auto post>
void time_post(benchmark::State& state) {
  const int lines = static_cast<int>(state.range(0));
  std::uint32_t paid = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    paid = post(lines);
    benchmark::DoNotOptimize(paid);
  }
  counts.report_copies(state);
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, paid);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 20, 400}});
}

BENCHMARK(time_post<temporary<ByReference>>)
    ->Name("reference_temporary")
    ->Apply(sweep);
BENCHMARK(time_post<temporary<ByValue>>)
    ->Name("value_temporary")
    ->Apply(sweep);
BENCHMARK(time_post<named<ByReference>>)
    ->Name("reference_named")
    ->Apply(sweep);
BENCHMARK(time_post<named<ByValue>>)
    ->Name("value_named")
    ->Apply(sweep);
// endregion
