// Has the fault that -DFAULT=N picks, and none of them shows without a sanitizer.
#include <benchmark/benchmark.h>

#include <climits>
#include <vector>

int shared;

void work(benchmark::State& state) {
  std::vector<int> values(3);
  int past = 3;
  int largest = INT_MAX;
  benchmark::DoNotOptimize(past);
  benchmark::DoNotOptimize(largest);
  for (auto _ : state) {
    if (FAULT == 1)
      benchmark::DoNotOptimize(values[past] + 1);
    if (FAULT == 2)
      benchmark::DoNotOptimize(largest + past);
    if (FAULT == 3)
      benchmark::DoNotOptimize(++shared);
  }
}
BENCHMARK(work)->Threads(2);
