// Reports what its flags did, and reads the file that its first argument names.
#include <benchmark/benchmark.h>

#include <cassert>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>

void kept(benchmark::State& state) {
  for (auto _ : state)
    benchmark::ClobberMemory();
}
BENCHMARK(kept)->Iterations(1);

void dropped(benchmark::State& state) {
  state.SkipWithError("The filter should have left this out.");
}
BENCHMARK(dropped);

int main(int count, char** arguments) {
  std::string word;
  std::ifstream(arguments[1]) >> word;
  volatile double not_a_number = NAN;
  std::printf("%d %s %d\n", count, word.c_str(), N);
#ifdef NDEBUG
  assert(false);
  std::printf("isnan %d\n", std::isnan(not_a_number));
#endif
#ifndef __cpp_exceptions
  std::puts("no exceptions");
#endif
  benchmark::DoNotOptimize(+not_a_number);
  benchmark::RunSpecifiedBenchmarks();
}
