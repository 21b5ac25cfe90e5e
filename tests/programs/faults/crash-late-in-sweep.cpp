#include <benchmark/benchmark.h>

#include <cstdlib>

static void fragile(benchmark::State& state) {
  for (auto _ : state) {
    if (state.range(0) == 3) {
      std::abort();
    }
    benchmark::ClobberMemory();
  }
}
BENCHMARK(fragile)->DenseRange(1, 4);
