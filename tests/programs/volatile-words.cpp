#include <benchmark/benchmark.h>
#include <emmintrin.h>

void read_word(volatile int* word) {
  benchmark::DoNotOptimize(*word);
}

void read_lanes(volatile __m128i* word) {
  benchmark::DoNotOptimize(*word);
}
