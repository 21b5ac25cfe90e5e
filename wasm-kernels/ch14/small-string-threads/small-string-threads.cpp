// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <string>
#include <string_view>

// Stands for a look-up. Only the id at the end matters.
[[gnu::noinline]] std::uint32_t look_up(const std::string& key) {
  benchmark::DoNotOptimize(key.data());
  return key[key.size() - 2] * 31 + key.back();
}
// endregion

constexpr std::string_view kTerse = "u:";
constexpr std::string_view kClear = "customer-session-for:";

// Each thread serves requests of its own. An id has six characters.
std::uint32_t serve(std::string_view prefix, std::string_view id) {
  std::string key;
  key.reserve(prefix.size() + id.size());
  key += prefix;
  key += id;
  return look_up(key);
}

// region: Timing: one thread, two and more
template <const std::string_view& kPrefix>
void time_requests(benchmark::State& state) {
  const std::string prefix(kPrefix);
  std::string id = "482100";
  std::uint32_t total = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    benchmark::DoNotOptimize(id.data());
    total += serve(prefix, id);
  }
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_requests<kClear>)->Name("clear")->Apply(sweep);
BENCHMARK(time_requests<kTerse>)->Name("terse")->Apply(sweep);
// endregion
