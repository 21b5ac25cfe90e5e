// Intrinsics that move lanes: shuffles, blends, broadcasts, insertion and extraction.
#pragma once

#include "vectors.h"

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _MM_MK_INSERTPS_NDX(from, to, zeroed) ((from) << 6 | (to) << 4 | (zeroed))
#define _MM_EXTRACT_FLOAT(result, vector, lane) ((result) = ((__v4sf)(vector))[lane])
#define _MM_PICK_OUT_PS(vector, lane) (__m128{((__v4sf)(vector))[lane]})
#define _MM_TRANSPOSE4_PS(a, b, c, d) ::hotloop::x86::transpose(a, b, c, d)

// With a vector as its second argument, __builtin_shufflevector takes indices that need not be
// constants, and wraps each to the number of lanes.
namespace hotloop::x86 {

X86_INLINE u32x4 two_bit_fields(int imm) {
  return (u32x4{} + unsigned(imm)) >> u32x4{0, 2, 4, 6} & 3;
}

// Bytes `start` to `start + 15` of `a`, with zeros for those that lie outside it.
X86_INLINE u8x16 bytes_from(u8x16 a, int start) {
  if (start <= -16 || start >= 16)
    return u8x16{};
  const u8x16 indices =
      u8x16{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + (unsigned char)start;
  return indices < 16 ? __builtin_shufflevector(a, indices) : u8x16{};
}

// Shuffles the four lanes that begin at `first`, and keeps the other four.
X86_INLINE u16x8 shuffle_four(u16x8 a, int first, int imm) {
  const u16x8 indices = ((u16x8{} + (unsigned short)imm) >> u16x8{0, 2, 4, 6, 0, 2, 4, 6} & 3) +
                        (unsigned short)first;
  return mask16(15 << first) ? __builtin_shufflevector(a, indices) : a;
}

// Picks 32-bit lanes by indices that are known only at run time. An index of 4 to 7 gives zero.
X86_INLINE __m128i swizzle32(__m128i a, u32x4 indices) {
  return (__m128i)wasm_i8x16_swizzle((v128_t)a, (v128_t)(indices * 0x04040404 + 0x03020100));
}

X86_INLINE __m128i swizzle32(__m256i a, __m128i indices) {
  const u32x4 lanes = (u32x4)indices & 7;
  return swizzle32(low(a), lanes) | swizzle32(high(a), lanes ^ 4);
}

template <class Wide>
X86_INLINE auto pick_half(Wide a, Wide b, int imm) {
  const Wide source = imm & 2 ? b : a;
  return imm & 8 ? decltype(low(a)){} : imm & 1 ? high(source) : low(source);
}

X86_INLINE void transpose(__m128& a, __m128& b, __m128& c, __m128& d) {
  const __m128 ab_even = evens(a, b), ab_odd = odds(a, b), cd_even = evens(c, d),
               cd_odd = odds(c, d);
  a = evens(ab_even, cd_even);
  b = evens(ab_odd, cd_odd);
  c = odds(ab_even, cd_even);
  d = odds(ab_odd, cd_odd);
}

namespace intrinsics {

// clang-format off
X86_BINARY(_mm_unpacklo_epi8, _mm256_unpacklo_epi8, __m128i, u8x16,
    __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23))
X86_BINARY(_mm_unpackhi_epi8, _mm256_unpackhi_epi8, __m128i, u8x16,
    __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31))
X86_BINARY(_mm_unpacklo_epi16, _mm256_unpacklo_epi16, __m128i, u16x8,
    __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11))
X86_BINARY(_mm_unpackhi_epi16, _mm256_unpackhi_epi16, __m128i, u16x8,
    __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15))
X86_BINARY(_mm_unpacklo_epi32, _mm256_unpacklo_epi32, __m128i, u32x4,
    __builtin_shufflevector(a, b, 0, 4, 1, 5))
X86_BINARY(_mm_unpackhi_epi32, _mm256_unpackhi_epi32, __m128i, u32x4,
    __builtin_shufflevector(a, b, 2, 6, 3, 7))
X86_BINARY(_mm_unpacklo_epi64, _mm256_unpacklo_epi64, __m128i, u64x2,
    __builtin_shufflevector(a, b, 0, 2))
X86_BINARY(_mm_unpackhi_epi64, _mm256_unpackhi_epi64, __m128i, u64x2,
    __builtin_shufflevector(a, b, 1, 3))
X86_BINARY(_mm_unpacklo_ps, _mm256_unpacklo_ps, __m128, f32x4,
    __builtin_shufflevector(a, b, 0, 4, 1, 5))
X86_BINARY(_mm_unpackhi_ps, _mm256_unpackhi_ps, __m128, f32x4,
    __builtin_shufflevector(a, b, 2, 6, 3, 7))
X86_BINARY(_mm_unpacklo_pd, _mm256_unpacklo_pd, __m128d, f64x2, __builtin_shufflevector(a, b, 0, 2))
X86_BINARY(_mm_unpackhi_pd, _mm256_unpackhi_pd, __m128d, f64x2, __builtin_shufflevector(a, b, 1, 3))

X86_UNARY(_mm_moveldup_ps, _mm256_moveldup_ps, __m128, f32x4,
    __builtin_shufflevector(a, a, 0, 0, 2, 2))
X86_UNARY(_mm_movehdup_ps, _mm256_movehdup_ps, __m128, f32x4,
    __builtin_shufflevector(a, a, 1, 1, 3, 3))
X86_UNARY(_mm_movedup_pd, _mm256_movedup_pd, __m128d, f64x2, evens(a, a))
X86_BINARY(_mm_shuffle_epi8, _mm256_shuffle_epi8, __m128i, u8x16,
    wasm_i8x16_swizzle((v128_t)a, (v128_t)(b & 0x8f)))
X86_UNARY_IMM(_mm_shuffle_epi32, _mm256_shuffle_epi32, __m128i, u32x4, 0,
    __builtin_shufflevector(a, two_bit_fields(imm)))
X86_UNARY_IMM(_mm_shufflelo_epi16, _mm256_shufflelo_epi16, __m128i, u16x8, 0,
    shuffle_four(a, 0, imm))
X86_UNARY_IMM(_mm_shufflehi_epi16, _mm256_shufflehi_epi16, __m128i, u16x8, 0,
    shuffle_four(a, 4, imm))
X86_BINARY_IMM(_mm_shuffle_ps, _mm256_shuffle_ps, __m128, f32x4, 0,
    f32x4{a[imm & 3], a[imm >> 2 & 3], b[imm >> 4 & 3], b[imm >> 6 & 3]})
X86_BINARY_IMM(_mm_shuffle_pd, _mm256_shuffle_pd, __m128d, f64x2, 2,
    f64x2{a[imm & 1], b[imm >> 1 & 1]})
X86_UNARY_IMM(_mm_permute_ps, _mm256_permute_ps, __m128, f32x4, 0, _mm_shuffle_ps(a, a, imm))
X86_UNARY_IMM(_mm_permute_pd, _mm256_permute_pd, __m128d, f64x2, 2, _mm_shuffle_pd(a, a, imm))

X86_UNARY_IMM(_mm_slli_si128, _mm256_slli_si256, __m128i, u8x16, 0, bytes_from(a, -(imm & 255)))
X86_UNARY_IMM(_mm_bslli_si128, _mm256_bslli_epi128, __m128i, __m128i, 0, _mm_slli_si128(a, imm))
X86_UNARY_IMM(_mm_srli_si128, _mm256_srli_si256, __m128i, u8x16, 0, bytes_from(a, imm & 255))
X86_UNARY_IMM(_mm_bsrli_si128, _mm256_bsrli_epi128, __m128i, __m128i, 0, _mm_srli_si128(a, imm))
X86_BINARY_IMM(_mm_alignr_epi8, _mm256_alignr_epi8, __m128i, u8x16, 0,
    bytes_from(b, imm & 255) | bytes_from(a, (imm & 255) - 16))

X86_BINARY_IMM(_mm_blend_epi16, _mm256_blend_epi16, __m128i, u16x8, 0, mask16(imm) ? b : a)
X86_BINARY_IMM(_mm_blend_epi32, _mm256_blend_epi32, __m128i, u32x4, 4, mask32(imm) ? b : a)
X86_BINARY_IMM(_mm_blend_ps, _mm256_blend_ps, __m128, f32x4, 4, mask32(imm) ? b : a)
X86_BINARY_IMM(_mm_blend_pd, _mm256_blend_pd, __m128d, f64x2, 2, mask64(imm) ? b : a)
X86_TERNARY(_mm_blendv_epi8, _mm256_blendv_epi8, __m128i, i8x16, c < 0 ? b : a)
X86_TERNARY(_mm_blendv_ps, _mm256_blendv_ps, __m128, i32x4, c < 0 ? b : a)
X86_TERNARY(_mm_blendv_pd, _mm256_blendv_pd, __m128d, i64x2, c < 0 ? b : a)
// clang-format on

X86_INLINE __m128 _mm_movelh_ps(__m128 a, __m128 b) {
  return __builtin_shufflevector(a, b, 0, 1, 4, 5);
}
X86_INLINE __m128 _mm_movehl_ps(__m128 a, __m128 b) {
  return __builtin_shufflevector(a, b, 6, 7, 2, 3);
}
X86_INLINE __m128i _mm_move_epi64(__m128i a) {
  return __m128i{a[0], 0};
}

X86_INLINE __m128 _mm_permutevar_ps(__m128 a, __m128i indices) {
  return (__m128)swizzle32((__m128i)a, (u32x4)indices & 3);
}
X86_INLINE __m128d _mm_permutevar_pd(__m128d a, __m128i indices) {
  return (indices & 2) != 0 ? odds(a, a) : evens(a, a);
}
X86_INLINE __m256 _mm256_permutevar_ps(__m256 a, __m256i indices) {
  return join(_mm_permutevar_ps(low(a), low(indices)), _mm_permutevar_ps(high(a), high(indices)));
}
X86_INLINE __m256d _mm256_permutevar_pd(__m256d a, __m256i indices) {
  return join(_mm_permutevar_pd(low(a), low(indices)), _mm_permutevar_pd(high(a), high(indices)));
}
X86_INLINE __m256i _mm256_permutevar8x32_epi32(__m256i a, __m256i indices) {
  return join(swizzle32(a, low(indices)), swizzle32(a, high(indices)));
}
X86_INLINE __m256 _mm256_permutevar8x32_ps(__m256 a, __m256i indices) {
  return (__m256)_mm256_permutevar8x32_epi32((__m256i)a, indices);
}
X86_INLINE __m256i _mm256_permute4x64_epi64(__m256i a, int imm) {
  return __builtin_shufflevector(a, two_bit_fields(imm));
}
X86_INLINE __m256d _mm256_permute4x64_pd(__m256d a, int imm) {
  return __builtin_shufflevector(a, two_bit_fields(imm));
}

// Defines the intrinsics that move whole halves.
#define X86_HALVES(extract, insert, permute, Vector)                                     \
  X86_INLINE Vector extract(X86_WIDE(Vector) a, int half) {                              \
    return half & 1 ? high(a) : low(a);                                                  \
  }                                                                                      \
  X86_INLINE X86_WIDE(Vector) insert(X86_WIDE(Vector) a, Vector b, int half) {           \
    return half & 1 ? join(low(a), b) : join(b, high(a));                                \
  }                                                                                      \
  X86_INLINE X86_WIDE(Vector) permute(X86_WIDE(Vector) a, X86_WIDE(Vector) b, int imm) { \
    return join(pick_half(a, b, imm), pick_half(a, b, imm >> 4));                        \
  }

X86_HALVES(_mm256_extractf128_ps, _mm256_insertf128_ps, _mm256_permute2f128_ps, __m128)
X86_HALVES(_mm256_extractf128_pd, _mm256_insertf128_pd, _mm256_permute2f128_pd, __m128d)
X86_HALVES(_mm256_extractf128_si256, _mm256_insertf128_si256, _mm256_permute2f128_si256, __m128i)
X86_HALVES(_mm256_extracti128_si256, _mm256_inserti128_si256, _mm256_permute2x128_si256, __m128i)

#define X86_BROADCAST(name, wide, Vector, Lanes) \
  X86_INLINE Vector name(Vector a) {             \
    return (Vector)(Lanes{} + ((Lanes)a)[0]);    \
  }                                              \
  X86_INLINE X86_WIDE(Vector) wide(Vector a) {   \
    return join(name(a), name(a));               \
  }

X86_BROADCAST(_mm_broadcastb_epi8, _mm256_broadcastb_epi8, __m128i, u8x16)
X86_BROADCAST(_mm_broadcastw_epi16, _mm256_broadcastw_epi16, __m128i, u16x8)
X86_BROADCAST(_mm_broadcastd_epi32, _mm256_broadcastd_epi32, __m128i, u32x4)
X86_BROADCAST(_mm_broadcastq_epi64, _mm256_broadcastq_epi64, __m128i, u64x2)
X86_BROADCAST(_mm_broadcastss_ps, _mm256_broadcastss_ps, __m128, u32x4)
X86_BROADCAST(_mm_broadcastsd_pd, _mm256_broadcastsd_pd, __m128d, u64x2)

X86_INLINE __m256i _mm256_broadcastsi128_si256(__m128i a) {
  return join(a, a);
}
X86_INLINE __m256i _mm_broadcastsi128_si256(__m128i a) {
  return join(a, a);
}

#define X86_LANE(extract, insert, Vector, Lanes, Integer)            \
  X86_INLINE Integer extract(Vector a, int lane) {                   \
    return ((Lanes)a)[lane & (__builtin_vectorelements(Lanes) - 1)]; \
  }                                                                  \
  X86_INLINE Vector insert(Vector a, Integer value, int lane) {      \
    Lanes lanes = (Lanes)a;                                          \
    lanes[lane & (__builtin_vectorelements(Lanes) - 1)] = value;     \
    return (Vector)lanes;                                            \
  }

X86_LANE(_mm_extract_epi8, _mm_insert_epi8, __m128i, u8x16, int)
X86_LANE(_mm_extract_epi16, _mm_insert_epi16, __m128i, u16x8, int)
X86_LANE(_mm_extract_epi32, _mm_insert_epi32, __m128i, u32x4, int)
X86_LANE(_mm_extract_epi64, _mm_insert_epi64, __m128i, u64x2, long long)
X86_LANE(_mm256_extract_epi8, _mm256_insert_epi8, __m256i, __v32qu, int)
X86_LANE(_mm256_extract_epi16, _mm256_insert_epi16, __m256i, __v16hu, int)
X86_LANE(_mm256_extract_epi32, _mm256_insert_epi32, __m256i, __v8su, int)
X86_LANE(_mm256_extract_epi64, _mm256_insert_epi64, __m256i, __v4du, long long)

X86_INLINE int _mm_extract_ps(__m128 a, int lane) {
  return _mm_extract_epi32((__m128i)a, lane);
}
X86_INLINE __m128 _mm_insert_ps(__m128 a, __m128 b, int imm) {
  a[imm >> 4 & 3] = b[imm >> 6 & 3];
  return mask32(imm) ? 0 : a;
}

}  // namespace intrinsics
}  // namespace hotloop::x86
