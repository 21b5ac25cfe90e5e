#include <benchmark/benchmark.h>

#include <cstdlib>
#include <cstring>
#include <vector>

static void vector(benchmark::State& state) {
  std::vector<char> bytes(state.range(0));
  for (auto _ : state) {
    benchmark::DoNotOptimize(bytes);
  }
}
BENCHMARK(vector)->Arg(1 << 10)->Arg(2047LL << 20)->Arg(3LL << 30)->Arg(8LL << 30)->Arg(1 << 11);

static void unchecked_malloc(benchmark::State& state) {
  void* bytes = std::malloc(state.range(0));
  for (auto _ : state) {
    benchmark::DoNotOptimize(std::memset(bytes, 1, state.range(0)));
  }
  std::free(bytes);
}
BENCHMARK(unchecked_malloc)->Arg(3LL << 30)->Arg(1 << 10);
