// region: Set-up: a function whose length we can choose
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <chrono>
#include <cstdint>

using namespace std::chrono;

// Each round takes a few nanoseconds. DoNotOptimize keeps the work
// between the two readings of the clock.
void scramble(std::uint64_t& key, int rounds) {
  benchmark::DoNotOptimize(key);
  for (int i = 0; i < rounds; ++i) {
    key = hotloop::mix(key + 1);
  }
  benchmark::DoNotOptimize(key);
}
// endregion

void untimed(benchmark::State& state) {
  const int rounds = state.range(0);
  std::uint64_t key = 1;
  for (auto _ : state) {
    scramble(key, rounds);
  }
  hotloop::check(state, key);
}

void timed(benchmark::State& state) {
  const int rounds = state.range(0);
  std::uint64_t key = 1;
  double readings = 0, zeros = 0, total_ns = 0;
  for (auto _ : state) {
    const auto start = steady_clock::now();
    scramble(key, rounds);
    const nanoseconds took = steady_clock::now() - start;

    readings += 1;
    zeros += took == 0ns;
    total_ns += took.count();
  }
  state.counters["zero_percent"] = 100 * zeros / readings;
  state.counters["average_ns"] = total_ns / readings;
  hotloop::check(state, key);
}

BENCHMARK(untimed)->RangeMultiplier(4)->Range(4, 16'384);
BENCHMARK(timed)->RangeMultiplier(4)->Range(4, 16'384);
