// Arithmetic, logic, comparisons and rounding on lanes of float and double.
#pragma once

#include "vectors.h"

#define _CMP_EQ_OQ 0
#define _CMP_LT_OS 1
#define _CMP_LE_OS 2
#define _CMP_UNORD_Q 3
#define _CMP_NEQ_UQ 4
#define _CMP_NLT_US 5
#define _CMP_NLE_US 6
#define _CMP_ORD_Q 7
#define _CMP_EQ_UQ 8
#define _CMP_NGE_US 9
#define _CMP_NGT_US 10
#define _CMP_FALSE_OQ 11
#define _CMP_NEQ_OQ 12
#define _CMP_GE_OS 13
#define _CMP_GT_OS 14
#define _CMP_TRUE_UQ 15
#define _CMP_EQ_OS 16
#define _CMP_LT_OQ 17
#define _CMP_LE_OQ 18
#define _CMP_UNORD_S 19
#define _CMP_NEQ_US 20
#define _CMP_NLT_UQ 21
#define _CMP_NLE_UQ 22
#define _CMP_ORD_S 23
#define _CMP_EQ_US 24
#define _CMP_NGE_UQ 25
#define _CMP_NGT_UQ 26
#define _CMP_FALSE_OS 27
#define _CMP_NEQ_OS 28
#define _CMP_GE_OQ 29
#define _CMP_GT_OQ 30
#define _CMP_TRUE_US 31

#define _MM_FROUND_TO_NEAREST_INT 0
#define _MM_FROUND_TO_NEG_INF 1
#define _MM_FROUND_TO_POS_INF 2
#define _MM_FROUND_TO_ZERO 3
#define _MM_FROUND_CUR_DIRECTION 4
#define _MM_FROUND_RAISE_EXC 0
#define _MM_FROUND_NO_EXC 8
#define _MM_FROUND_NINT 0
#define _MM_FROUND_FLOOR 1
#define _MM_FROUND_CEIL 2
#define _MM_FROUND_TRUNC 3
#define _MM_FROUND_RINT 4
#define _MM_FROUND_NEARBYINT 12

namespace hotloop::x86 {

// Bit 4 of a predicate only chooses whether a NaN raises an exception, and bit 2 negates the rest.
template <class Lanes>
X86_INLINE Lanes compare(Lanes a, Lanes b, int predicate) {
  decltype(a == b) holds = {};
  switch (predicate & 11) {
    case _CMP_EQ_OQ:
      holds = a == b;
      break;
    case _CMP_LT_OS:
      holds = a < b;
      break;
    case _CMP_LE_OS:
      holds = a <= b;
      break;
    case _CMP_UNORD_Q:
      holds = (a != a) | (b != b);
      break;
    case _CMP_EQ_UQ:
      holds = ~((a < b) | (a > b));
      break;
    case _CMP_NGE_US:
      holds = ~(a >= b);
      break;
    case _CMP_NGT_US:
      holds = ~(a > b);
      break;
  }
  return (Lanes)(predicate & 4 ? ~holds : holds);
}

// WebAssembly's current rounding direction is always to nearest.
template <class Lanes>
X86_INLINE Lanes rounded(Lanes a, int mode) {
  switch (mode & 7) {
    case _MM_FROUND_TO_NEG_INF:
      return __builtin_elementwise_floor(a);
    case _MM_FROUND_TO_POS_INF:
      return __builtin_elementwise_ceil(a);
    case _MM_FROUND_TO_ZERO:
      return __builtin_elementwise_trunc(a);
    default:
      return __builtin_elementwise_rint(a);
  }
}

// The result of a scalar instruction: the first lane of `first`, and the other lanes of `rest`.
template <class Lanes>
X86_INLINE Lanes with_first(Lanes rest, Lanes first) {
  rest[0] = first[0];
  return rest;
}

X86_INLINE f32x4 dot_product(f32x4 a, f32x4 b, int imm) {
  const f32x4 products = mask32(imm >> 4) ? a * b : 0;
  const f32x4 pairs = products + __builtin_shufflevector(products, products, 1, 0, 3, 2);
  return mask32(imm) ? pairs + __builtin_shufflevector(pairs, pairs, 2, 3, 0, 1) : 0;
}

namespace intrinsics {

// Defines the packed intrinsics, and the scalar one that changes only the first lane.
#define X86_ARITHMETIC(name, wide, scalar, Vector, ...) \
  X86_BINARY(name, wide, Vector, Vector, __VA_ARGS__)   \
  X86_INLINE Vector scalar(Vector a, Vector b) {        \
    return with_first(a, name(a, b));                   \
  }

#define X86_COMPARISON(name, scalar, Vector, predicate) \
  X86_INLINE Vector name(Vector a, Vector b) {          \
    return compare(a, b, predicate);                    \
  }                                                     \
  X86_INLINE Vector scalar(Vector a, Vector b) {        \
    return with_first(a, name(a, b));                   \
  }

// The two kinds differ only in which NaNs raise an exception.
#define X86_COMPARE_FIRST(ordered, unordered, Vector, op) \
  X86_INLINE int ordered(Vector a, Vector b) {            \
    return a[0] op b[0];                                  \
  }                                                       \
  X86_INLINE int unordered(Vector a, Vector b) {          \
    return a[0] op b[0];                                  \
  }

#define X86_ROUNDING(name, wide, scalar, Vector, ...) \
  X86_UNARY(name, wide, Vector, Vector, __VA_ARGS__)  \
  X86_INLINE Vector scalar(Vector a, Vector b) {      \
    return with_first(a, name(b));                    \
  }

// clang-format off
X86_ARITHMETIC(_mm_add_ps, _mm256_add_ps, _mm_add_ss, __m128, a + b)
X86_ARITHMETIC(_mm_sub_ps, _mm256_sub_ps, _mm_sub_ss, __m128, a - b)
X86_ARITHMETIC(_mm_mul_ps, _mm256_mul_ps, _mm_mul_ss, __m128, a * b)
X86_ARITHMETIC(_mm_div_ps, _mm256_div_ps, _mm_div_ss, __m128, a / b)
X86_ARITHMETIC(_mm_min_ps, _mm256_min_ps, _mm_min_ss, __m128, a < b ? a : b)
X86_ARITHMETIC(_mm_max_ps, _mm256_max_ps, _mm_max_ss, __m128, a > b ? a : b)
X86_BINARY(_mm_hadd_ps, _mm256_hadd_ps, __m128, f32x4, evens(a, b) + odds(a, b))
X86_BINARY(_mm_hsub_ps, _mm256_hsub_ps, __m128, f32x4, evens(a, b) - odds(a, b))
X86_BINARY(_mm_addsub_ps, _mm256_addsub_ps, __m128, f32x4, mask32(0b0101) ? a - b : a + b)
X86_BINARY(_mm_and_ps, _mm256_and_ps, __m128, u32x4, a & b)
X86_BINARY(_mm_andnot_ps, _mm256_andnot_ps, __m128, u32x4, ~a & b)
X86_BINARY(_mm_or_ps, _mm256_or_ps, __m128, u32x4, a | b)
X86_BINARY(_mm_xor_ps, _mm256_xor_ps, __m128, u32x4, a ^ b)
X86_ROUNDING(_mm_floor_ps, _mm256_floor_ps, _mm_floor_ss, __m128, __builtin_elementwise_floor(a))
X86_ROUNDING(_mm_ceil_ps, _mm256_ceil_ps, _mm_ceil_ss, __m128, __builtin_elementwise_ceil(a))
X86_UNARY_IMM(_mm_round_ps, _mm256_round_ps, __m128, f32x4, 0, rounded(a, imm))
X86_UNARY(_mm_sqrt_ps, _mm256_sqrt_ps, __m128, v128_t, wasm_f32x4_sqrt(a))
X86_BINARY_IMM(_mm_cmp_ps, _mm256_cmp_ps, __m128, f32x4, 0, compare(a, b, imm))
X86_COMPARISON(_mm_cmpeq_ps, _mm_cmpeq_ss, __m128, _CMP_EQ_OQ)
X86_COMPARISON(_mm_cmplt_ps, _mm_cmplt_ss, __m128, _CMP_LT_OS)
X86_COMPARISON(_mm_cmple_ps, _mm_cmple_ss, __m128, _CMP_LE_OS)
X86_COMPARISON(_mm_cmpgt_ps, _mm_cmpgt_ss, __m128, _CMP_GT_OS)
X86_COMPARISON(_mm_cmpge_ps, _mm_cmpge_ss, __m128, _CMP_GE_OS)
X86_COMPARISON(_mm_cmpneq_ps, _mm_cmpneq_ss, __m128, _CMP_NEQ_UQ)
X86_COMPARISON(_mm_cmpnlt_ps, _mm_cmpnlt_ss, __m128, _CMP_NLT_US)
X86_COMPARISON(_mm_cmpnle_ps, _mm_cmpnle_ss, __m128, _CMP_NLE_US)
X86_COMPARISON(_mm_cmpngt_ps, _mm_cmpngt_ss, __m128, _CMP_NGT_US)
X86_COMPARISON(_mm_cmpnge_ps, _mm_cmpnge_ss, __m128, _CMP_NGE_US)
X86_COMPARISON(_mm_cmpord_ps, _mm_cmpord_ss, __m128, _CMP_ORD_Q)
X86_COMPARISON(_mm_cmpunord_ps, _mm_cmpunord_ss, __m128, _CMP_UNORD_Q)
X86_COMPARE_FIRST(_mm_comieq_ss, _mm_ucomieq_ss, __m128, ==)
X86_COMPARE_FIRST(_mm_comilt_ss, _mm_ucomilt_ss, __m128, <)
X86_COMPARE_FIRST(_mm_comile_ss, _mm_ucomile_ss, __m128, <=)
X86_COMPARE_FIRST(_mm_comigt_ss, _mm_ucomigt_ss, __m128, >)
X86_COMPARE_FIRST(_mm_comige_ss, _mm_ucomige_ss, __m128, >=)
X86_COMPARE_FIRST(_mm_comineq_ss, _mm_ucomineq_ss, __m128, !=)

X86_ARITHMETIC(_mm_add_pd, _mm256_add_pd, _mm_add_sd, __m128d, a + b)
X86_ARITHMETIC(_mm_sub_pd, _mm256_sub_pd, _mm_sub_sd, __m128d, a - b)
X86_ARITHMETIC(_mm_mul_pd, _mm256_mul_pd, _mm_mul_sd, __m128d, a * b)
X86_ARITHMETIC(_mm_div_pd, _mm256_div_pd, _mm_div_sd, __m128d, a / b)
X86_ARITHMETIC(_mm_min_pd, _mm256_min_pd, _mm_min_sd, __m128d, a < b ? a : b)
X86_ARITHMETIC(_mm_max_pd, _mm256_max_pd, _mm_max_sd, __m128d, a > b ? a : b)
X86_BINARY(_mm_hadd_pd, _mm256_hadd_pd, __m128d, f64x2, evens(a, b) + odds(a, b))
X86_BINARY(_mm_hsub_pd, _mm256_hsub_pd, __m128d, f64x2, evens(a, b) - odds(a, b))
X86_BINARY(_mm_addsub_pd, _mm256_addsub_pd, __m128d, f64x2, mask64(0b01) ? a - b : a + b)
X86_BINARY(_mm_and_pd, _mm256_and_pd, __m128d, u64x2, a & b)
X86_BINARY(_mm_andnot_pd, _mm256_andnot_pd, __m128d, u64x2, ~a & b)
X86_BINARY(_mm_or_pd, _mm256_or_pd, __m128d, u64x2, a | b)
X86_BINARY(_mm_xor_pd, _mm256_xor_pd, __m128d, u64x2, a ^ b)
X86_ROUNDING(_mm_floor_pd, _mm256_floor_pd, _mm_floor_sd, __m128d, __builtin_elementwise_floor(a))
X86_ROUNDING(_mm_ceil_pd, _mm256_ceil_pd, _mm_ceil_sd, __m128d, __builtin_elementwise_ceil(a))
X86_UNARY_IMM(_mm_round_pd, _mm256_round_pd, __m128d, f64x2, 0, rounded(a, imm))
X86_UNARY(_mm_sqrt_pd, _mm256_sqrt_pd, __m128d, v128_t, wasm_f64x2_sqrt(a))
X86_BINARY_IMM(_mm_cmp_pd, _mm256_cmp_pd, __m128d, f64x2, 0, compare(a, b, imm))
X86_COMPARISON(_mm_cmpeq_pd, _mm_cmpeq_sd, __m128d, _CMP_EQ_OQ)
X86_COMPARISON(_mm_cmplt_pd, _mm_cmplt_sd, __m128d, _CMP_LT_OS)
X86_COMPARISON(_mm_cmple_pd, _mm_cmple_sd, __m128d, _CMP_LE_OS)
X86_COMPARISON(_mm_cmpgt_pd, _mm_cmpgt_sd, __m128d, _CMP_GT_OS)
X86_COMPARISON(_mm_cmpge_pd, _mm_cmpge_sd, __m128d, _CMP_GE_OS)
X86_COMPARISON(_mm_cmpneq_pd, _mm_cmpneq_sd, __m128d, _CMP_NEQ_UQ)
X86_COMPARISON(_mm_cmpnlt_pd, _mm_cmpnlt_sd, __m128d, _CMP_NLT_US)
X86_COMPARISON(_mm_cmpnle_pd, _mm_cmpnle_sd, __m128d, _CMP_NLE_US)
X86_COMPARISON(_mm_cmpngt_pd, _mm_cmpngt_sd, __m128d, _CMP_NGT_US)
X86_COMPARISON(_mm_cmpnge_pd, _mm_cmpnge_sd, __m128d, _CMP_NGE_US)
X86_COMPARISON(_mm_cmpord_pd, _mm_cmpord_sd, __m128d, _CMP_ORD_Q)
X86_COMPARISON(_mm_cmpunord_pd, _mm_cmpunord_sd, __m128d, _CMP_UNORD_Q)
X86_COMPARE_FIRST(_mm_comieq_sd, _mm_ucomieq_sd, __m128d, ==)
X86_COMPARE_FIRST(_mm_comilt_sd, _mm_ucomilt_sd, __m128d, <)
X86_COMPARE_FIRST(_mm_comile_sd, _mm_ucomile_sd, __m128d, <=)
X86_COMPARE_FIRST(_mm_comigt_sd, _mm_ucomigt_sd, __m128d, >)
X86_COMPARE_FIRST(_mm_comige_sd, _mm_ucomige_sd, __m128d, >=)
X86_COMPARE_FIRST(_mm_comineq_sd, _mm_ucomineq_sd, __m128d, !=)

X86_BINARY_IMM(_mm_dp_ps, _mm256_dp_ps, __m128, f32x4, 0, dot_product(a, b, imm))

// Processors differ in how they approximate these. The exact value is within every one's bounds.
X86_UNARY(_mm_rcp_ps, _mm256_rcp_ps, __m128, f32x4, 1.0f / a)
X86_UNARY(_mm_rsqrt_ps, _mm256_rsqrt_ps, __m128, f32x4, 1.0f / _mm_sqrt_ps(a))
// clang-format on

X86_INLINE __m128 _mm_rcp_ss(__m128 a) {
  return with_first(a, _mm_rcp_ps(a));
}
X86_INLINE __m128 _mm_rsqrt_ss(__m128 a) {
  return with_first(a, _mm_rsqrt_ps(a));
}
X86_INLINE __m128 _mm_sqrt_ss(__m128 a) {
  return with_first(a, _mm_sqrt_ps(a));
}
X86_INLINE __m128d _mm_sqrt_sd(__m128d a, __m128d b) {
  return with_first(a, _mm_sqrt_pd(b));
}
X86_INLINE __m128 _mm_move_ss(__m128 a, __m128 b) {
  return with_first(a, b);
}
X86_INLINE __m128 _mm_round_ss(__m128 a, __m128 b, int mode) {
  return with_first(a, rounded(b, mode));
}
X86_INLINE __m128 _mm_cmp_ss(__m128 a, __m128 b, int predicate) {
  return with_first(a, compare(a, b, predicate));
}
X86_INLINE __m128d _mm_move_sd(__m128d a, __m128d b) {
  return with_first(a, b);
}
X86_INLINE __m128d _mm_round_sd(__m128d a, __m128d b, int mode) {
  return with_first(a, rounded(b, mode));
}
X86_INLINE __m128d _mm_cmp_sd(__m128d a, __m128d b, int predicate) {
  return with_first(a, compare(a, b, predicate));
}

X86_INLINE __m128d _mm_dp_pd(__m128d a, __m128d b, int imm) {
  const f64x2 products = mask64(imm >> 4) ? a * b : 0;
  return mask64(imm) ? products + __builtin_shufflevector(products, products, 1, 0) : 0;
}

}  // namespace intrinsics
}  // namespace hotloop::x86
