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

// The low half of each of these sizes is small, so a size that wrapped would run.
static void past_four_gibibytes(benchmark::State& state) {
  const std::size_t count = (1L << 32) + 16;
  void* bytes = state.range(0) == 0   ? std::malloc(count)
                : state.range(0) == 1 ? std::calloc(count / 16, 16)
                : state.range(0) == 2 ? std::realloc(std::malloc(16), count)
                : state.range(0) == 3 ? std::aligned_alloc(16, count)
                                      : new char[count];
  for (auto _ : state) {
    benchmark::DoNotOptimize(bytes);
  }
}
BENCHMARK(past_four_gibibytes)->DenseRange(0, 4);
