// Two variants of a compute-bound kernel, compared once for each argument. The benchmark that runs
// this file puts its own values in the two constants.
#include <benchmark/benchmark.h>

#include <cstdint>

constexpr int kExtraPercent = 0;
constexpr int kTrials = 1;

// kCopy makes the two functions separate code at separate addresses, even when they are equal.
template <int kCopy, int kSteps>
void chain(benchmark::State& state) {
  std::uint64_t value = kCopy;
  for (auto _ : state) {
    for (int step = 0; step < kSteps; ++step) {
      value = (value ^ (value >> 29)) * 0xbf58476d1ce4e5b9 + 1;
    }
    benchmark::DoNotOptimize(value);
  }
}

BENCHMARK(chain<1, 2000 + 20 * kExtraPercent>)->Name("first")->DenseRange(1, kTrials);
BENCHMARK(chain<2, 2000>)->Name("second")->DenseRange(1, kTrials);
BENCHMARK_MAIN();
