#include <benchmark/benchmark.h>

void forgotten(benchmark::State& state) {
  for (auto _ : state) {
  }
}
