// a * b + c with one rounding. WebAssembly's only instruction for it is in relaxed SIMD, which may
// round twice and which Safari lacks. The method is from Boldo and Melquiond, "Emulation of a FMA
// and correctly rounded sums: proved algorithms using rounding to odd".
#pragma once

#include <wasm_simd128.h>

#define HOTLOOP_FMA_INLINE inline __attribute__((__always_inline__, __nodebug__))

// -ffast-math would cancel the rounding errors that this code computes.
#define HOTLOOP_FMA_EXACT _Pragma("clang fp reassociate(off) contract(off)")

namespace hotloop::exact {

using f32x4 = float __attribute__((__vector_size__(16)));
using f64x2 = double __attribute__((__vector_size__(16)));
using u32x4 = unsigned __attribute__((__vector_size__(16)));
using i64x2 = long long __attribute__((__vector_size__(16)));
using u64x2 = unsigned long long __attribute__((__vector_size__(16)));

// A number held as a rounded value and the exact remainder.
struct Pair {
  f64x2 value, rest;
};

HOTLOOP_FMA_INLINE Pair exact_sum(f64x2 a, f64x2 b) {
  HOTLOOP_FMA_EXACT
  const f64x2 sum = a + b;
  const f64x2 from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Splits a number into two of 26 bits each, whose products are exact.
HOTLOOP_FMA_INLINE Pair split(f64x2 a) {
  HOTLOOP_FMA_EXACT
  const f64x2 scaled = a * (0x1p27 + 1);
  const f64x2 top = scaled - (scaled - a);
  return {top, a - top};
}

HOTLOOP_FMA_INLINE Pair exact_product(f64x2 a, f64x2 b) {
  HOTLOOP_FMA_EXACT
  const Pair x = split(a), y = split(b);
  const f64x2 product = a * b;
  return {product,
          x.value * y.value - product + x.value * y.rest + x.rest * y.value + x.rest * y.rest};
}

// Rounds towards zero and sets the last bit if any was lost, so that rounding again does no harm.
HOTLOOP_FMA_INLINE f64x2 sum_rounded_to_odd(f64x2 a, f64x2 b) {
  const Pair sum = exact_sum(a, b);
  const u64x2 lost = (u64x2)(__builtin_elementwise_abs(sum.rest) > 0) & 1;
  const u64x2 rounded_away = ((u64x2)sum.value ^ (u64x2)sum.rest) >> 63 & lost;
  return (f64x2)(((u64x2)sum.value - rounded_away) | lost);
}

template <int First>
HOTLOOP_FMA_INLINE f64x2 two_doubles(f32x4 a) {
  return (f64x2)wasm_f64x2_promote_low_f32x4(
      (v128_t)__builtin_shufflevector(a, a, First, First + 1, 2, 3));
}

// A double holds the product of two floats exactly. Rounding the sum twice can go wrong only if it
// first lands halfway between two floats, or among the subnormal ones.
HOTLOOP_FMA_INLINE f32x4 fused(f32x4 a, f32x4 b, f32x4 c) {
  HOTLOOP_FMA_EXACT
  const f64x2 first_product = two_doubles<0>(a) * two_doubles<0>(b);
  const f64x2 second_product = two_doubles<2>(a) * two_doubles<2>(b);
  f64x2 first = first_product + two_doubles<0>(c), second = second_product + two_doubles<2>(c);
  const u32x4 dropped = (u32x4)wasm_i32x4_shuffle(first, second, 0, 2, 4, 6) << 3;
  const u32x4 size = (u32x4)wasm_i32x4_shuffle(first, second, 1, 3, 5, 7) << 1;
  constexpr unsigned kSmallestNormal = (1023 - 126) << 21;
  const v128_t doubtful = (dropped == 1u << 31) | (size - 1 < kSmallestNormal - 1);
  if (__builtin_expect(wasm_v128_any_true(doubtful), false)) {
    first = sum_rounded_to_odd(first_product, two_doubles<0>(c));
    second = sum_rounded_to_odd(second_product, two_doubles<2>(c));
  }
  return (f32x4)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)first),
                                   wasm_f32x4_demote_f64x2_zero((v128_t)second), 0, 2);
}

// Whether exact_product can take these factors without overflow or underflow.
HOTLOOP_FMA_INLINE i64x2 is_moderate(f64x2 a) {
  const f64x2 size = __builtin_elementwise_abs(a);
  return (i64x2)((size < 0x1p450) & ((size > 0x1p-450) | (size == 0)));
}

// musl's fma() loses the sign of a product that underflows, if it is added to zero.
inline double fused_slowly(double a, double b, double c) {
  return c == 0 && a != 0 && b != 0 ? a * b : __builtin_fma(a, b, c);
}

HOTLOOP_FMA_INLINE f64x2 fused(f64x2 a, f64x2 b, f64x2 c) {
  HOTLOOP_FMA_EXACT
  const i64x2 moderate =
      is_moderate(a) & is_moderate(b) & (i64x2)(__builtin_elementwise_abs(c) < 0x1p1000);
  if (__builtin_expect(!wasm_i64x2_all_true((v128_t)moderate), false)) {
    return f64x2{fused_slowly(a[0], b[0], c[0]), fused_slowly(a[1], b[1], c[1])};
  }
  const Pair product = exact_product(a, b);
  const Pair sum = exact_sum(product.value, c);
  const f64x2 rest = sum_rounded_to_odd(sum.rest, product.rest);
  // Adding a zero could change the sign of a zero.
  return rest == 0 ? sum.value : sum.value + rest;
}

}  // namespace hotloop::exact
