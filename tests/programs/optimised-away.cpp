#include <benchmark/benchmark.h>

static void unused(benchmark::State& state) {
  for (auto _ : state) {
    [[maybe_unused]] const int product = 6 * 7;
  }
}
BENCHMARK(unused);
