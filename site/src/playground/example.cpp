// Paste any Google Benchmark file over this one, or drop
// files on the page. A program with a main() runs too.
#include <benchmark/benchmark.h>

#include <vector>

static void growing(benchmark::State& state) {
  for (auto _ : state) {
    std::vector<int> values;
    for (int i = 0; i < state.range(0); ++i) {
      values.push_back(i);
    }
    benchmark::DoNotOptimize(values.data());
  }
}
BENCHMARK(growing)->Range(8, 4096);

static void reserved(benchmark::State& state) {
  for (auto _ : state) {
    std::vector<int> values;
    values.reserve(state.range(0));
    for (int i = 0; i < state.range(0); ++i) {
      values.push_back(i);
    }
    benchmark::DoNotOptimize(values.data());
  }
}
BENCHMARK(reserved)->Range(8, 4096);
