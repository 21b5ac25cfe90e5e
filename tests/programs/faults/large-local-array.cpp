#include <benchmark/benchmark.h>

static void fill(benchmark::State& state) {
  for (auto _ : state) {
    char buffer[9 << 20] = {};
    benchmark::DoNotOptimize(buffer);
  }
}
BENCHMARK(fill);
