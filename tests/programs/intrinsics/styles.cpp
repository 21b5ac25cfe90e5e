// The ways in which people use the x86 vector types, apart from passing them to intrinsics.
#include <benchmark/benchmark.h>
#include <emmintrin.h>
#include <immintrin.h>
#include <mmintrin.h>
#include <nmmintrin.h>
#include <pmmintrin.h>
#include <popcntintrin.h>
#include <smmintrin.h>
#include <tmmintrin.h>
#include <wmmintrin.h>
#include <x86intrin.h>
#include <xmmintrin.h>

#include <cstdint>
#include <cstdio>

#if !(__SSE4_2__ && __AVX2__ && __FMA__ && __BMI__ && __BMI2__ && __LZCNT__ && __POPCNT__)
#error "A feature macro is missing."
#endif

static_assert(sizeof(__m256i) == 32 && alignof(__m256i) == 32 && alignof(__m256i_u) == 1);

// These are the names of the headers' helpers too.
int low, high, join, u8, i32x4;

int kind(__m256) {
  return 1;
}
int kind(__m256d) {
  return 2;
}
int kind(__m256i) {
  return 3;
}

template <int First, int Second>
constexpr int kOrder = _MM_SHUFFLE(First, Second, First, Second);

template <int Lane>
__attribute__((target("avx2"))) int swapped(__m256i a) {
  return ::_mm256_extract_epi32(_mm256_shuffle_epi32(a, (kOrder<0, 1>)), Lane);
}

int main() {
  __m256 floats = {1, 2, 3, 4, 5, 6, 7, 8};
  floats = floats * floats + 1.0f;
  floats[0] -= 2;
  benchmark::DoNotOptimize(floats);
  std::printf("operators %g %g\n", floats[0], floats[7]);

  const __m256i wide = {1, 2, 3, 1LL << 40};
  const __m256i masked = (__m256i)((__m256d)wide) & ~_mm256_set1_epi64x(1);
  std::printf("lanes %lld %lld %d\n", masked[2], (wide + wide)[3], ((__v8si)wide)[7]);
  std::printf("overloads %d%d%d\n", kind(floats), kind(__m256d{}), kind(wide));

  union {
    __m256i vector;
    std::int32_t lanes[8];
  } both = {_mm256_setr_epi32(10, 11, 12, 13, 14, 15, 16, 17)};
  std::printf("union %d, immediates %d\n", both.lanes[5], swapped<4>(both.vector));

  auto* memory = static_cast<__m256i*>(_mm_malloc(4 * sizeof(__m256i), 64));
  volatile __m256i* word = memory;
  word[0] = wide;
  word[1] = __m256i{};
  benchmark::DoNotOptimize(word[0]);
  const __m256i copy = word[0];
  _mm_prefetch(reinterpret_cast<const char*>(memory), _MM_HINT_T0);
  _mm256_stream_si256(memory + 2, copy);
  _mm_sfence();
  _mm_clflush(memory);
  _mm_mfence();
  _mm_lfence();
  _mm_pause();
  _mm256_zeroupper();
  const __m256i shifted = *reinterpret_cast<const __m256i_u*>(reinterpret_cast<char*>(memory) + 56);
  std::printf("memory %d %lld %lld\n", int(std::uintptr_t(memory) % 64), shifted[0], shifted[3]);
  _mm_free(memory);

  __m128 rows[4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}};
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  std::printf("transposed");
  for (const __m128& row : rows) {
    std::printf(" %g,%g,%g,%g", row[0], row[1], row[2], row[3]);
  }

  // The lane that is masked off points far outside memory.
  const int table[] = {7, 8};
  const __m128i gathered = _mm_mask_i32gather_epi32(
      _mm_set1_epi32(5), table, _mm_setr_epi32(1, 1 << 28, 0, 0), _mm_setr_epi32(-1, 0, -1, 0), 4);
  std::printf("\ngather %d %d\n", _mm_extract_epi32(gathered, 0), _mm_extract_epi32(gathered, 1));

  __builtin_cpu_init();
  std::printf("supports %d %d\n", !!__builtin_cpu_supports("avx2"),
              !!__builtin_cpu_supports("xop"));
}
