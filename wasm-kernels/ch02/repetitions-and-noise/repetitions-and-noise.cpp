// region: Set-up: work(), which touches no memory
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <chrono>
#include <cstdint>

using namespace std::chrono;

[[gnu::noinline]] std::uint64_t work(int rounds) {
  std::uint64_t key = 1;
  for (int i = 0; i < rounds; ++i) {
    key = hotloop::mix(key + 1);
  }
  benchmark::DoNotOptimize(key);
  return key;
}
// endregion

constexpr int kRounds = 100'000;
constexpr int kTimings = 100;

std::uint64_t before() {
  return work(kRounds);
}

std::uint64_t after() {  // Exactly the same.
  return work(kRounds);
}

template <auto job>
void time_repeatedly(benchmark::State& state) {
  hotloop::Latencies timings;
  nanoseconds best = 1h, worst = 0ns;
  std::uint64_t answer = 0;
  for (auto _ : state) {
    for (int i = 0; i < kTimings; ++i) {
      const auto start = steady_clock::now();
      answer = job();
      const nanoseconds took = steady_clock::now() - start;
      timings.add(took);
      best = std::min(best, took);
      worst = std::max(worst, took);
    }
  }
  timings.report(state);
  state.counters["gap_percent"] =
      100.0 * (worst - best) / std::max(best, 1ns);
  state.SetItemsProcessed(state.iterations() * kTimings);
  hotloop::check(state, answer);
}

BENCHMARK(time_repeatedly<before>)->Name("before");
BENCHMARK(time_repeatedly<after>)->Name("after");
