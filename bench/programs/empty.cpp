// What a harness's own loop costs, in each of its spellings.
#include <benchmark/benchmark.h>

void range_for(benchmark::State& state) {
  for (auto _ : state) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(range_for);

void keep_running(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(keep_running);
