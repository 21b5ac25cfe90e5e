// Arithmetic, logic, comparisons and shifts on integer lanes.
#pragma once

#include "vectors.h"

namespace hotloop::x86 {

// x86 does not wrap a shift count: a count past the lane's width shifts every bit out.
template <class Lanes>
X86_INLINE Lanes shift_left(Lanes a, unsigned long long count) {
  return count < 8 * sizeof(a[0]) ? a << int(count) : Lanes{};
}
template <class Lanes>
X86_INLINE Lanes shift_right(Lanes a, unsigned long long count) {
  return count < 8 * sizeof(a[0]) ? a >> int(count) : Lanes{};
}
template <class Lanes>
X86_INLINE Lanes shift_right_signed(Lanes a, unsigned long long count) {
  return a >> int(count < 8 * sizeof(a[0]) ? count : 8 * sizeof(a[0]) - 1);
}

template <class Unsigned, class Signed>
X86_INLINE Unsigned with_sign(Unsigned a, Signed sign) {
  return (sign < 0 ? -a : a) & (Unsigned)(sign != 0);
}

X86_INLINE u8x16 distance(u8x16 a, u8x16 b) {
  return __builtin_elementwise_max(a, b) - __builtin_elementwise_min(a, b);
}

X86_INLINE u64x2 sum_each_eight(u8x16 a) {
  const u64x2 fours =
      (u64x2)wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16((v128_t)a));
  return (fours + (fours >> 32)) & 0xffff;
}

X86_INLINE i16x8 multiply_add_bytes(u16x8 a, u16x8 b) {
  const i16x8 even = (i16x8)(a & 0xff) * ((i16x8)(b << 8) >> 8);
  const i16x8 odd = (i16x8)(a >> 8) * ((i16x8)b >> 8);
  return __builtin_elementwise_add_sat(even, odd);
}

// WebAssembly saturates -32768 * -32768, and x86 lets it wrap.
X86_INLINE i16x8 multiply_q15(i16x8 a, i16x8 b) {
  return (i16x8)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b) ^ ((a == -32768) & (b == -32768));
}

X86_INLINE u16x8 sliding_distances(u8x16 a, u8x16 b, int imm) {
  const u8x16 window = {0, 1, 2, 3, 4, 5, 6, 7};
  u16x8 sums = {};
  X86_UNROLL for (int i = 0; i < 4; ++i) {
    const u8x16 slid = __builtin_shufflevector(a, window + (unsigned char)((imm & 4) + i));
    sums +=
        (u16x8)wasm_u16x8_extend_low_u8x16((v128_t)distance(slid, u8x16{} + b[(imm & 3) * 4 + i]));
  }
  return sums;
}

namespace intrinsics {

// clang-format off
X86_BINARY(_mm_add_epi8, _mm256_add_epi8, __m128i, u8x16, a + b)
X86_BINARY(_mm_add_epi16, _mm256_add_epi16, __m128i, u16x8, a + b)
X86_BINARY(_mm_add_epi32, _mm256_add_epi32, __m128i, u32x4, a + b)
X86_BINARY(_mm_add_epi64, _mm256_add_epi64, __m128i, u64x2, a + b)
X86_BINARY(_mm_adds_epi8, _mm256_adds_epi8, __m128i, i8x16, __builtin_elementwise_add_sat(a, b))
X86_BINARY(_mm_adds_epi16, _mm256_adds_epi16, __m128i, i16x8, __builtin_elementwise_add_sat(a, b))
X86_BINARY(_mm_adds_epu8, _mm256_adds_epu8, __m128i, u8x16, __builtin_elementwise_add_sat(a, b))
X86_BINARY(_mm_adds_epu16, _mm256_adds_epu16, __m128i, u16x8, __builtin_elementwise_add_sat(a, b))
X86_BINARY(_mm_hadd_epi16, _mm256_hadd_epi16, __m128i, u16x8, evens(a, b) + odds(a, b))
X86_BINARY(_mm_hadd_epi32, _mm256_hadd_epi32, __m128i, u32x4, evens(a, b) + odds(a, b))
X86_BINARY(_mm_hadds_epi16, _mm256_hadds_epi16, __m128i, i16x8,
    __builtin_elementwise_add_sat(evens(a, b), odds(a, b)))

X86_BINARY(_mm_sub_epi8, _mm256_sub_epi8, __m128i, u8x16, a - b)
X86_BINARY(_mm_sub_epi16, _mm256_sub_epi16, __m128i, u16x8, a - b)
X86_BINARY(_mm_sub_epi32, _mm256_sub_epi32, __m128i, u32x4, a - b)
X86_BINARY(_mm_sub_epi64, _mm256_sub_epi64, __m128i, u64x2, a - b)
X86_BINARY(_mm_subs_epi8, _mm256_subs_epi8, __m128i, i8x16, __builtin_elementwise_sub_sat(a, b))
X86_BINARY(_mm_subs_epi16, _mm256_subs_epi16, __m128i, i16x8, __builtin_elementwise_sub_sat(a, b))
X86_BINARY(_mm_subs_epu8, _mm256_subs_epu8, __m128i, u8x16, __builtin_elementwise_sub_sat(a, b))
X86_BINARY(_mm_subs_epu16, _mm256_subs_epu16, __m128i, u16x8, __builtin_elementwise_sub_sat(a, b))
X86_BINARY(_mm_hsub_epi16, _mm256_hsub_epi16, __m128i, u16x8, evens(a, b) - odds(a, b))
X86_BINARY(_mm_hsub_epi32, _mm256_hsub_epi32, __m128i, u32x4, evens(a, b) - odds(a, b))
X86_BINARY(_mm_hsubs_epi16, _mm256_hsubs_epi16, __m128i, i16x8,
    __builtin_elementwise_sub_sat(evens(a, b), odds(a, b)))

X86_BINARY(_mm_mullo_epi16, _mm256_mullo_epi16, __m128i, u16x8, a * b)
X86_BINARY(_mm_mullo_epi32, _mm256_mullo_epi32, __m128i, u32x4, a * b)
X86_BINARY(_mm_mulhi_epi16, _mm256_mulhi_epi16, __m128i, v128_t,
    odds((u16x8)wasm_i32x4_extmul_low_i16x8(a, b), (u16x8)wasm_i32x4_extmul_high_i16x8(a, b)))
X86_BINARY(_mm_mulhi_epu16, _mm256_mulhi_epu16, __m128i, v128_t,
    odds((u16x8)wasm_u32x4_extmul_low_u16x8(a, b), (u16x8)wasm_u32x4_extmul_high_u16x8(a, b)))
X86_BINARY(_mm_mul_epi32, _mm256_mul_epi32, __m128i, v128_t,
    wasm_i64x2_extmul_low_i32x4(evens(a, a), evens(b, b)))
X86_BINARY(_mm_mul_epu32, _mm256_mul_epu32, __m128i, v128_t,
    wasm_u64x2_extmul_low_u32x4(evens(a, a), evens(b, b)))
X86_BINARY(_mm_mulhrs_epi16, _mm256_mulhrs_epi16, __m128i, i16x8, multiply_q15(a, b))
X86_BINARY(_mm_madd_epi16, _mm256_madd_epi16, __m128i, v128_t, wasm_i32x4_dot_i16x8(a, b))
X86_BINARY(_mm_maddubs_epi16, _mm256_maddubs_epi16, __m128i, u16x8, multiply_add_bytes(a, b))

X86_BINARY(_mm_min_epi8, _mm256_min_epi8, __m128i, i8x16, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_min_epi16, _mm256_min_epi16, __m128i, i16x8, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_min_epi32, _mm256_min_epi32, __m128i, i32x4, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_min_epu8, _mm256_min_epu8, __m128i, u8x16, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_min_epu16, _mm256_min_epu16, __m128i, u16x8, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_min_epu32, _mm256_min_epu32, __m128i, u32x4, __builtin_elementwise_min(a, b))
X86_BINARY(_mm_max_epi8, _mm256_max_epi8, __m128i, i8x16, __builtin_elementwise_max(a, b))
X86_BINARY(_mm_max_epi16, _mm256_max_epi16, __m128i, i16x8, __builtin_elementwise_max(a, b))
X86_BINARY(_mm_max_epi32, _mm256_max_epi32, __m128i, i32x4, __builtin_elementwise_max(a, b))
X86_BINARY(_mm_max_epu8, _mm256_max_epu8, __m128i, u8x16, __builtin_elementwise_max(a, b))
X86_BINARY(_mm_max_epu16, _mm256_max_epu16, __m128i, u16x8, __builtin_elementwise_max(a, b))
X86_BINARY(_mm_max_epu32, _mm256_max_epu32, __m128i, u32x4, __builtin_elementwise_max(a, b))

X86_UNARY(_mm_abs_epi8, _mm256_abs_epi8, __m128i, v128_t, wasm_i8x16_abs(a))
X86_UNARY(_mm_abs_epi16, _mm256_abs_epi16, __m128i, v128_t, wasm_i16x8_abs(a))
X86_UNARY(_mm_abs_epi32, _mm256_abs_epi32, __m128i, v128_t, wasm_i32x4_abs(a))
X86_BINARY(_mm_sign_epi8, _mm256_sign_epi8, __m128i, u8x16, with_sign(a, (i8x16)b))
X86_BINARY(_mm_sign_epi16, _mm256_sign_epi16, __m128i, u16x8, with_sign(a, (i16x8)b))
X86_BINARY(_mm_sign_epi32, _mm256_sign_epi32, __m128i, u32x4, with_sign(a, (i32x4)b))
X86_BINARY(_mm_avg_epu8, _mm256_avg_epu8, __m128i, v128_t, wasm_u8x16_avgr(a, b))
X86_BINARY(_mm_avg_epu16, _mm256_avg_epu16, __m128i, v128_t, wasm_u16x8_avgr(a, b))
X86_BINARY(_mm_sad_epu8, _mm256_sad_epu8, __m128i, u8x16, sum_each_eight(distance(a, b)))
X86_BINARY_IMM(_mm_mpsadbw_epu8, _mm256_mpsadbw_epu8, __m128i, u8x16, 3,
    sliding_distances(a, b, imm))

X86_BINARY(_mm_and_si128, _mm256_and_si256, __m128i, u64x2, a & b)
X86_BINARY(_mm_andnot_si128, _mm256_andnot_si256, __m128i, u64x2, ~a & b)
X86_BINARY(_mm_or_si128, _mm256_or_si256, __m128i, u64x2, a | b)
X86_BINARY(_mm_xor_si128, _mm256_xor_si256, __m128i, u64x2, a ^ b)

X86_BINARY(_mm_cmpeq_epi8, _mm256_cmpeq_epi8, __m128i, i8x16, a == b)
X86_BINARY(_mm_cmpeq_epi16, _mm256_cmpeq_epi16, __m128i, i16x8, a == b)
X86_BINARY(_mm_cmpeq_epi32, _mm256_cmpeq_epi32, __m128i, i32x4, a == b)
X86_BINARY(_mm_cmpeq_epi64, _mm256_cmpeq_epi64, __m128i, i64x2, a == b)
X86_BINARY(_mm_cmpgt_epi8, _mm256_cmpgt_epi8, __m128i, i8x16, a > b)
X86_BINARY(_mm_cmpgt_epi16, _mm256_cmpgt_epi16, __m128i, i16x8, a > b)
X86_BINARY(_mm_cmpgt_epi32, _mm256_cmpgt_epi32, __m128i, i32x4, a > b)
X86_BINARY(_mm_cmpgt_epi64, _mm256_cmpgt_epi64, __m128i, i64x2, a > b)
X86_INLINE __m128i _mm_cmplt_epi8(__m128i a, __m128i b) { return _mm_cmpgt_epi8(b, a); }
X86_INLINE __m128i _mm_cmplt_epi16(__m128i a, __m128i b) { return _mm_cmpgt_epi16(b, a); }
X86_INLINE __m128i _mm_cmplt_epi32(__m128i a, __m128i b) { return _mm_cmpgt_epi32(b, a); }

X86_BINARY(_mm_packs_epi16, _mm256_packs_epi16, __m128i, v128_t, wasm_i8x16_narrow_i16x8(a, b))
X86_BINARY(_mm_packus_epi16, _mm256_packus_epi16, __m128i, v128_t, wasm_u8x16_narrow_i16x8(a, b))
X86_BINARY(_mm_packs_epi32, _mm256_packs_epi32, __m128i, v128_t, wasm_i16x8_narrow_i32x4(a, b))
X86_BINARY(_mm_packus_epi32, _mm256_packus_epi32, __m128i, v128_t, wasm_u16x8_narrow_i32x4(a, b))

X86_BINARY(_mm_sllv_epi32, _mm256_sllv_epi32, __m128i, u32x4, b < 32 ? a << (b & 31) : 0)
X86_BINARY(_mm_srlv_epi32, _mm256_srlv_epi32, __m128i, u32x4, b < 32 ? a >> (b & 31) : 0)
X86_BINARY(_mm_sllv_epi64, _mm256_sllv_epi64, __m128i, u64x2, b < 64 ? a << (b & 63) : 0)
X86_BINARY(_mm_srlv_epi64, _mm256_srlv_epi64, __m128i, u64x2, b < 64 ? a >> (b & 63) : 0)
X86_BINARY(_mm_srav_epi32, _mm256_srav_epi32, __m128i, i32x4, a >> ((u32x4)b < 32 ? b : 31))
// clang-format on

// Defines a shift by an integer and by the low 64 bits of a vector, at both widths.
#define X86_SHIFT(name, wide, by_vector, wide_by_vector, Lanes, shift)  \
  X86_UNARY_IMM(name, wide, __m128i, Lanes, 0, shift(a, unsigned(imm))) \
  X86_INLINE __m128i by_vector(__m128i a, __m128i count) {              \
    return (__m128i)shift((Lanes)a, count[0]);                          \
  }                                                                     \
  X86_INLINE __m256i wide_by_vector(__m256i a, __m128i count) {         \
    return join(by_vector(low(a), count), by_vector(high(a), count));   \
  }

X86_SHIFT(_mm_slli_epi16, _mm256_slli_epi16, _mm_sll_epi16, _mm256_sll_epi16, u16x8, shift_left)
X86_SHIFT(_mm_slli_epi32, _mm256_slli_epi32, _mm_sll_epi32, _mm256_sll_epi32, u32x4, shift_left)
X86_SHIFT(_mm_slli_epi64, _mm256_slli_epi64, _mm_sll_epi64, _mm256_sll_epi64, u64x2, shift_left)
X86_SHIFT(_mm_srli_epi16, _mm256_srli_epi16, _mm_srl_epi16, _mm256_srl_epi16, u16x8, shift_right)
X86_SHIFT(_mm_srli_epi32, _mm256_srli_epi32, _mm_srl_epi32, _mm256_srl_epi32, u32x4, shift_right)
X86_SHIFT(_mm_srli_epi64, _mm256_srli_epi64, _mm_srl_epi64, _mm256_srl_epi64, u64x2, shift_right)
X86_SHIFT(_mm_srai_epi16, _mm256_srai_epi16, _mm_sra_epi16, _mm256_sra_epi16, i16x8,
          shift_right_signed)
X86_SHIFT(_mm_srai_epi32, _mm256_srai_epi32, _mm_sra_epi32, _mm256_sra_epi32, i32x4,
          shift_right_signed)

// Defines the mask of the lanes' sign bits, at both widths.
#define X86_MOVEMASK(name, wide, Vector, lanes, bitmask)    \
  X86_INLINE int name(Vector a) {                           \
    return bitmask((v128_t)a);                              \
  }                                                         \
  X86_INLINE int wide(X86_WIDE(Vector) a) {                 \
    return name(low(a)) | unsigned(name(high(a))) << lanes; \
  }

X86_MOVEMASK(_mm_movemask_epi8, _mm256_movemask_epi8, __m128i, 16, wasm_i8x16_bitmask)
X86_MOVEMASK(_mm_movemask_ps, _mm256_movemask_ps, __m128, 4, wasm_i32x4_bitmask)
X86_MOVEMASK(_mm_movemask_pd, _mm256_movemask_pd, __m128d, 2, wasm_i64x2_bitmask)

// Defines the three tests. `any` says whether one of the bits that count is set in `bits`.
#define X86_TESTS(zero, carry, neither, Vector, Bits, any) \
  X86_INLINE int zero(Vector a, Vector b) {                \
    const Bits bits = (Bits)a & (Bits)b;                   \
    return !(any);                                         \
  }                                                        \
  X86_INLINE int carry(Vector a, Vector b) {               \
    return zero((Vector)(~(Bits)a), b);                    \
  }                                                        \
  X86_INLINE int neither(Vector a, Vector b) {             \
    return !zero(a, b) && !carry(a, b);                    \
  }

X86_TESTS(_mm_testz_si128, _mm_testc_si128, _mm_testnzc_si128, __m128i, v128_t,
          wasm_v128_any_true(bits))
X86_TESTS(_mm_testz_ps, _mm_testc_ps, _mm_testnzc_ps, __m128, v128_t, wasm_i32x4_bitmask(bits))
X86_TESTS(_mm_testz_pd, _mm_testc_pd, _mm_testnzc_pd, __m128d, v128_t, wasm_i64x2_bitmask(bits))
X86_TESTS(_mm256_testz_si256, _mm256_testc_si256, _mm256_testnzc_si256, __m256i, __m256i,
          wasm_v128_any_true((v128_t)(low(bits) | high(bits))))
X86_TESTS(_mm256_testz_ps, _mm256_testc_ps, _mm256_testnzc_ps, __m256, __m256i,
          wasm_i32x4_bitmask((v128_t)(low(bits) | high(bits))))
X86_TESTS(_mm256_testz_pd, _mm256_testc_pd, _mm256_testnzc_pd, __m256d, __m256i,
          wasm_i64x2_bitmask((v128_t)(low(bits) | high(bits))))

X86_INLINE int _mm_test_all_ones(__m128i a) {
  return _mm_testz_si128(~a, ~a);
}
X86_INLINE int _mm_test_all_zeros(__m128i a, __m128i b) {
  return _mm_testz_si128(a, b);
}
X86_INLINE int _mm_test_mix_ones_zeros(__m128i a, __m128i b) {
  return _mm_testnzc_si128(a, b);
}

X86_INLINE __m128i _mm_minpos_epu16(__m128i a) {
  const unsigned short least = __builtin_reduce_min((u16x8)a);
  const unsigned short index = __builtin_ctz(wasm_i16x8_bitmask((v128_t)((u16x8)a == least)));
  return (__m128i)u16x8{least, index};
}

X86_INLINE __m128i _mm_clmulepi64_si128(__m128i a, __m128i b, int imm) {
  const unsigned __int128 factor = ((u64x2)a)[imm & 1];
  unsigned __int128 product = 0;
  for (unsigned long long bits = b[imm >> 4 & 1]; bits != 0; bits &= bits - 1) {
    product ^= factor << __builtin_ctzll(bits);
  }
  return __builtin_bit_cast(__m128i, product);
}

}  // namespace intrinsics
}  // namespace hotloop::x86
