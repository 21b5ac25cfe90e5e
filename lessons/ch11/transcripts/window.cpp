// Adds up a window of an array, with three types of index.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

template <class Index>
[[gnu::noipa]] int window(const int* values, Index start,
                          Index count) {
  int total = 0;
  for (Index i = 0; i < count; ++i) {
    total += values[start + i];
  }
  return total;
}

template <class Index>
void sum(benchmark::State& state) {
  const std::vector<int> values(5000, 1);
  for (auto _ : state) {
    benchmark::DoNotOptimize(window<Index>(values.data(), 16, 4096));
  }
}

BENCHMARK(sum<unsigned>);
BENCHMARK(sum<int>);
BENCHMARK(sum<std::size_t>);
