#include <immintrin.h>

#include <cstdio>

int main(int count, char**) {
  const __m128i sums = _mm_hadd_epi32(_mm_set1_epi32(count), _mm_set1_epi32(count));
  std::printf("%d", _mm_cvtsi128_si32(sums));
}
