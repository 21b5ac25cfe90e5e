#include <benchmark/benchmark.h>

#include <cassert>

static void picky(benchmark::State& state) {
  for (auto _ : state) {
    assert(state.thread_index() == 0);
  }
}
BENCHMARK(picky)->Threads(2);
