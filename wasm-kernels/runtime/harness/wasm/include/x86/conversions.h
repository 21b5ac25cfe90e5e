// Casts, and conversions between lane types.
#pragma once

#include "floats.h"

namespace hotloop::x86 {

// For a NaN, or a value that does not fit, x86 gives the most negative integer.
template <class Integer>
X86_INLINE Integer truncated(double value) {
  constexpr Integer kLeast = Integer(1ull << (8 * sizeof(Integer) - 1));
  return value > double(kLeast) && value < -double(kLeast) ? Integer(value) : kLeast;
}

X86_INLINE f32x4 from_halves(u32x4 halves) {
  const u32x4 size = (halves & 0x7fff) << 13;
  const u32x4 finite = (u32x4)((f32x4)size * 0x1p112f);
  return (f32x4)((size >= 0x7c00u << 13 ? size | 0x7f800000 : finite) | (halves & 0x8000) << 16);
}

// Scales each value so that a half's last bit is worth 1, and rounds it to an integer.
X86_INLINE u32x4 to_halves(f32x4 a, int mode) {
  const u32x4 size = (u32x4)a & 0x7fffffff;
  const u32x4 exponent = __builtin_elementwise_max(size >> 23, u32x4{} + (127 - 14));
  const f32x4 scaled = rounded(a * (f32x4)((2 * 127 + 10 - exponent) << 23), mode);
  const u32x4 finite = ((exponent - (127 - 14)) << 10) +
                       (u32x4)wasm_i32x4_trunc_sat_f32x4((v128_t)__builtin_elementwise_abs(scaled));
  // An overflow gives infinity, unless the mode rounds this sign towards zero.
  const i32x4 rounds_away = rounded(a < 0 ? f32x4{} - 0.75f : f32x4{} + 0.75f, mode) != 0;
  const u32x4 largest = 0x7bff + ((u32x4)rounds_away & 1);
  const u32x4 special = 0x7c00 | (size > 0x7f800000 ? 0x200 | (size >> 13 & 0x3ff) : 0);
  return (size < 0x7f800000 ? __builtin_elementwise_min(finite, largest) : special) |
         ((u32x4)a >> 16 & 0x8000);
}

namespace intrinsics {

#define X86_CONVERT(name, From, To, ...) \
  X86_INLINE To name(From a) {           \
    return (To)(__VA_ARGS__);            \
  }

// clang-format off
X86_CONVERT(_mm_castps_pd, __m128, __m128d, a)
X86_CONVERT(_mm_castps_si128, __m128, __m128i, a)
X86_CONVERT(_mm_castpd_ps, __m128d, __m128, a)
X86_CONVERT(_mm_castpd_si128, __m128d, __m128i, a)
X86_CONVERT(_mm_castsi128_ps, __m128i, __m128, a)
X86_CONVERT(_mm_castsi128_pd, __m128i, __m128d, a)
X86_CONVERT(_mm256_castps_pd, __m256, __m256d, a)
X86_CONVERT(_mm256_castps_si256, __m256, __m256i, a)
X86_CONVERT(_mm256_castpd_ps, __m256d, __m256, a)
X86_CONVERT(_mm256_castpd_si256, __m256d, __m256i, a)
X86_CONVERT(_mm256_castsi256_ps, __m256i, __m256, a)
X86_CONVERT(_mm256_castsi256_pd, __m256i, __m256d, a)
X86_CONVERT(_mm256_castps256_ps128, __m256, __m128, low(a))
X86_CONVERT(_mm256_castps128_ps256, __m128, __m256, join(a, __m128{}))
X86_CONVERT(_mm256_zextps128_ps256, __m128, __m256, join(a, __m128{}))
X86_CONVERT(_mm256_castpd256_pd128, __m256d, __m128d, low(a))
X86_CONVERT(_mm256_castpd128_pd256, __m128d, __m256d, join(a, __m128d{}))
X86_CONVERT(_mm256_zextpd128_pd256, __m128d, __m256d, join(a, __m128d{}))
X86_CONVERT(_mm256_castsi256_si128, __m256i, __m128i, low(a))
X86_CONVERT(_mm256_castsi128_si256, __m128i, __m256i, join(a, __m128i{}))
X86_CONVERT(_mm256_zextsi128_si256, __m128i, __m256i, join(a, __m128i{}))

X86_CONVERT(_mm_cvtepi8_epi16, __m128i, __m128i, wasm_i16x8_extend_low_i8x16((v128_t)a))
X86_CONVERT(_mm256_cvtepi8_epi16, __m128i, __m256i,
    join((__m128i)wasm_i16x8_extend_low_i8x16((v128_t)a),
         (__m128i)wasm_i16x8_extend_high_i8x16((v128_t)a)))
X86_CONVERT(_mm_cvtepi16_epi32, __m128i, __m128i, wasm_i32x4_extend_low_i16x8((v128_t)a))
X86_CONVERT(_mm256_cvtepi16_epi32, __m128i, __m256i,
    join((__m128i)wasm_i32x4_extend_low_i16x8((v128_t)a),
         (__m128i)wasm_i32x4_extend_high_i16x8((v128_t)a)))
X86_CONVERT(_mm_cvtepi32_epi64, __m128i, __m128i, wasm_i64x2_extend_low_i32x4((v128_t)a))
X86_CONVERT(_mm256_cvtepi32_epi64, __m128i, __m256i,
    join((__m128i)wasm_i64x2_extend_low_i32x4((v128_t)a),
         (__m128i)wasm_i64x2_extend_high_i32x4((v128_t)a)))
X86_CONVERT(_mm_cvtepi8_epi32, __m128i, __m128i,
    wasm_i32x4_extend_low_i16x8((v128_t)_mm_cvtepi8_epi16(a)))
X86_CONVERT(_mm256_cvtepi8_epi32, __m128i, __m256i, _mm256_cvtepi16_epi32(_mm_cvtepi8_epi16(a)))
X86_CONVERT(_mm_cvtepi16_epi64, __m128i, __m128i,
    wasm_i64x2_extend_low_i32x4((v128_t)_mm_cvtepi16_epi32(a)))
X86_CONVERT(_mm256_cvtepi16_epi64, __m128i, __m256i, _mm256_cvtepi32_epi64(_mm_cvtepi16_epi32(a)))
X86_CONVERT(_mm_cvtepi8_epi64, __m128i, __m128i,
    wasm_i64x2_extend_low_i32x4((v128_t)_mm_cvtepi8_epi32(a)))
X86_CONVERT(_mm256_cvtepi8_epi64, __m128i, __m256i, _mm256_cvtepi32_epi64(_mm_cvtepi8_epi32(a)))
X86_CONVERT(_mm_cvtepu8_epi16, __m128i, __m128i, wasm_u16x8_extend_low_u8x16((v128_t)a))
X86_CONVERT(_mm256_cvtepu8_epi16, __m128i, __m256i,
    join((__m128i)wasm_u16x8_extend_low_u8x16((v128_t)a),
         (__m128i)wasm_u16x8_extend_high_u8x16((v128_t)a)))
X86_CONVERT(_mm_cvtepu16_epi32, __m128i, __m128i, wasm_u32x4_extend_low_u16x8((v128_t)a))
X86_CONVERT(_mm256_cvtepu16_epi32, __m128i, __m256i,
    join((__m128i)wasm_u32x4_extend_low_u16x8((v128_t)a),
         (__m128i)wasm_u32x4_extend_high_u16x8((v128_t)a)))
X86_CONVERT(_mm_cvtepu32_epi64, __m128i, __m128i, wasm_u64x2_extend_low_u32x4((v128_t)a))
X86_CONVERT(_mm256_cvtepu32_epi64, __m128i, __m256i,
    join((__m128i)wasm_u64x2_extend_low_u32x4((v128_t)a),
         (__m128i)wasm_u64x2_extend_high_u32x4((v128_t)a)))
X86_CONVERT(_mm_cvtepu8_epi32, __m128i, __m128i,
    wasm_u32x4_extend_low_u16x8((v128_t)_mm_cvtepu8_epi16(a)))
X86_CONVERT(_mm256_cvtepu8_epi32, __m128i, __m256i, _mm256_cvtepu16_epi32(_mm_cvtepu8_epi16(a)))
X86_CONVERT(_mm_cvtepu16_epi64, __m128i, __m128i,
    wasm_u64x2_extend_low_u32x4((v128_t)_mm_cvtepu16_epi32(a)))
X86_CONVERT(_mm256_cvtepu16_epi64, __m128i, __m256i, _mm256_cvtepu32_epi64(_mm_cvtepu16_epi32(a)))
X86_CONVERT(_mm_cvtepu8_epi64, __m128i, __m128i,
    wasm_u64x2_extend_low_u32x4((v128_t)_mm_cvtepu8_epi32(a)))
X86_CONVERT(_mm256_cvtepu8_epi64, __m128i, __m256i, _mm256_cvtepu32_epi64(_mm_cvtepu8_epi32(a)))

X86_CONVERT(_mm_cvtepi32_ps, __m128i, __m128, wasm_f32x4_convert_i32x4((v128_t)a))
X86_CONVERT(_mm_cvtepi32_pd, __m128i, __m128d, wasm_f64x2_convert_low_i32x4((v128_t)a))
X86_CONVERT(_mm_cvtps_pd, __m128, __m128d, wasm_f64x2_promote_low_f32x4((v128_t)a))
X86_CONVERT(_mm_cvtpd_ps, __m128d, __m128, wasm_f32x4_demote_f64x2_zero((v128_t)a))
X86_CONVERT(_mm_cvttps_epi32, __m128, __m128i,
    a < 0x1p31f ? wasm_i32x4_trunc_sat_f32x4((v128_t)a) : -0x7fffffff - 1)
X86_CONVERT(_mm_cvttpd_epi32, __m128d, __m128i,
    wasm_i32x4_trunc_sat_f64x2_zero((v128_t)(a < 0x1p31 ? a : -0x1p31)))
X86_CONVERT(_mm_cvtps_epi32, __m128, __m128i, _mm_cvttps_epi32(rounded(a, _MM_FROUND_RINT)))
X86_CONVERT(_mm_cvtpd_epi32, __m128d, __m128i, _mm_cvttpd_epi32(rounded(a, _MM_FROUND_RINT)))
X86_CONVERT(_mm_cvtph_ps, __m128i, __m128, from_halves((u32x4)_mm_cvtepu16_epi32(a)))

X86_CONVERT(_mm256_cvtepi32_ps, __m256i, __m256,
    join(_mm_cvtepi32_ps(low(a)), _mm_cvtepi32_ps(high(a))))
X86_CONVERT(_mm256_cvttps_epi32, __m256, __m256i,
    join(_mm_cvttps_epi32(low(a)), _mm_cvttps_epi32(high(a))))
X86_CONVERT(_mm256_cvtps_epi32, __m256, __m256i,
    join(_mm_cvtps_epi32(low(a)), _mm_cvtps_epi32(high(a))))
X86_CONVERT(_mm256_cvtepi32_pd, __m128i, __m256d,
    join(_mm_cvtepi32_pd(a), _mm_cvtepi32_pd(odds(a, a))))
X86_CONVERT(_mm256_cvtps_pd, __m128, __m256d,
    join(_mm_cvtps_pd(a), _mm_cvtps_pd((__m128)odds((i64x2)a, (i64x2)a))))
X86_CONVERT(_mm256_cvtph_ps, __m128i, __m256, join(_mm_cvtph_ps(a), _mm_cvtph_ps(odds(a, a))))
X86_CONVERT(_mm256_cvtpd_ps, __m256d, __m128,
    evens((i64x2)_mm_cvtpd_ps(low(a)), (i64x2)_mm_cvtpd_ps(high(a))))
X86_CONVERT(_mm256_cvttpd_epi32, __m256d, __m128i,
    evens(_mm_cvttpd_epi32(low(a)), _mm_cvttpd_epi32(high(a))))
X86_CONVERT(_mm256_cvtpd_epi32, __m256d, __m128i,
    evens(_mm_cvtpd_epi32(low(a)), _mm_cvtpd_epi32(high(a))))

X86_CONVERT(_mm_cvtss_f32, __m128, float, a[0])
X86_CONVERT(_mm_cvtsd_f64, __m128d, double, a[0])
X86_CONVERT(_mm256_cvtss_f32, __m256, float, a[0])
X86_CONVERT(_mm256_cvtsd_f64, __m256d, double, a[0])
X86_CONVERT(_mm_cvtsi128_si64, __m128i, long long, a[0])
X86_CONVERT(_mm_cvtsi128_si64x, __m128i, long long, a[0])
X86_CONVERT(_mm_cvtsi128_si32, __m128i, int, ((i32x4)a)[0])
X86_CONVERT(_mm256_cvtsi256_si32, __m256i, int, ((__v8si)a)[0])
X86_CONVERT(_mm_cvtsi32_si128, int, __m128i, i32x4{a})
X86_CONVERT(_mm_cvtsi64_si128, long long, __m128i, i64x2{a})
X86_CONVERT(_mm_cvtsi64x_si128, long long, __m128i, i64x2{a})
X86_CONVERT(_mm_movepi64_pi64, __m128i, __m64, __m64{a[0]})
X86_CONVERT(_mm_movpi64_epi64, __m64, __m128i, i64x2{a[0]})
X86_CONVERT(_cvtsh_ss, unsigned short, float, from_halves(u32x4{a})[0])
// clang-format on

// Defines the conversions between the first lane and an integer.
#define X86_FIRST_LANE(round, truncate, set, Vector, Integer)                   \
  X86_CONVERT(round, Vector, Integer, truncated<Integer>(__builtin_rint(a[0]))) \
  X86_CONVERT(truncate, Vector, Integer, truncated<Integer>(a[0]))              \
  X86_INLINE Vector set(Vector a, Integer value) {                              \
    a[0] = value;                                                               \
    return a;                                                                   \
  }

X86_FIRST_LANE(_mm_cvt_ss2si, _mm_cvtt_ss2si, _mm_cvt_si2ss, __m128, int)
X86_FIRST_LANE(_mm_cvtss_si32, _mm_cvttss_si32, _mm_cvtsi32_ss, __m128, int)
X86_FIRST_LANE(_mm_cvtss_si64, _mm_cvttss_si64, _mm_cvtsi64_ss, __m128, long long)
X86_FIRST_LANE(_mm_cvtss_si64x, _mm_cvttss_si64x, _mm_cvtsi64x_ss, __m128, long long)
X86_FIRST_LANE(_mm_cvtsd_si32, _mm_cvttsd_si32, _mm_cvtsi32_sd, __m128d, int)
X86_FIRST_LANE(_mm_cvtsd_si64, _mm_cvttsd_si64, _mm_cvtsi64_sd, __m128d, long long)
X86_FIRST_LANE(_mm_cvtsd_si64x, _mm_cvttsd_si64x, _mm_cvtsi64x_sd, __m128d, long long)

X86_INLINE __m128 _mm_cvtsd_ss(__m128 a, __m128d b) {
  return with_first(a, _mm_cvtpd_ps(b));
}
X86_INLINE __m128d _mm_cvtss_sd(__m128d a, __m128 b) {
  return with_first(a, _mm_cvtps_pd(b));
}

X86_INLINE unsigned short _cvtss_sh(float a, int mode) {
  return to_halves(f32x4{a}, mode)[0];
}
X86_INLINE __m128i _mm_cvtps_ph(__m128 a, int mode) {
  return (__m128i)evens((u16x8)to_halves(a, mode), u16x8{});
}
X86_INLINE __m128i _mm256_cvtps_ph(__m256 a, int mode) {
  return evens(_mm_cvtps_ph(low(a), mode), _mm_cvtps_ph(high(a), mode));
}

}  // namespace intrinsics
}  // namespace hotloop::x86
