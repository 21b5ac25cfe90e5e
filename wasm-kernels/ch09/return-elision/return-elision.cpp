// region: Set-up: Text, which counts its copies, and fill()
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
[[gnu::noinline]] void fill(Text& text, int lines) {
  text.lines.reserve(lines);
  for (int line = 0; line < lines; ++line) {
    text.lines.emplace_back(40 + line % 20, 'x');
  }
}
// endregion

// None is inlined, as if each were in another file.
[[gnu::noinline]] Text one_local(int lines) {
  Text reply;
  fill(reply, lines);
  return reply;
}

[[gnu::noinline]] Text two_returns(int lines) {
  Text text, fallback;
  fill(text, lines);
  if (text.lines.empty()) {
    return fallback;
  }
  return text;
}

[[gnu::noinline]] Text conditional(int lines) {
  Text text, fallback;
  fill(text, lines);
  return text.lines.empty() ? fallback : text;
}

// region: Timing: against a caller that passes its own Text to fill()
std::uint32_t last_line(const Text& text) {
  return text.lines.size() + text.lines.back().size();
}

std::uint32_t out_parameter(int lines) {
  Text text;
  fill(text, lines);
  return last_line(text);
}

template <auto make>
std::uint32_t returned(int lines) {
  const Text text = make(lines);
  return last_line(text);
}

template <auto call>
void time_call(benchmark::State& state) {
  const int lines = static_cast<int>(state.range(0));
  std::uint32_t answer = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    answer = call(lines);
    benchmark::DoNotOptimize(answer);
  }
  counts.report_copies(state);
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, answer);
}

BENCHMARK(time_call<out_parameter>)->Name("out_parameter")->Arg(100);
BENCHMARK(time_call<returned<one_local>>)
    ->Name("one_local")
    ->Arg(100);
BENCHMARK(time_call<returned<two_returns>>)
    ->Name("two_returns")
    ->Arg(100);
BENCHMARK(time_call<returned<conditional>>)
    ->Name("conditional")
    ->Arg(100);
// endregion
