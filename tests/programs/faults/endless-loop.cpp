#include <benchmark/benchmark.h>

static void endless(benchmark::State& state) {
  for (auto _ : state) {
    for (;;) {
      benchmark::ClobberMemory();
    }
  }
}
BENCHMARK(endless);
