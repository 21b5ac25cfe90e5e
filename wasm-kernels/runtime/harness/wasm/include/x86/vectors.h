// The vector types, and the macros that define an intrinsic at both widths from one expression.
#pragma once

#include <wasm_simd128.h>

#define X86_VECTOR(bytes, alignment) \
  __attribute__((__vector_size__(bytes), __aligned__(alignment), __may_alias__))

typedef long long __m64 X86_VECTOR(8, 8);
typedef float __m128 X86_VECTOR(16, 16);
typedef double __m128d X86_VECTOR(16, 16);
typedef long long __m128i X86_VECTOR(16, 16);
typedef float __m256 X86_VECTOR(32, 32);
typedef double __m256d X86_VECTOR(32, 32);
typedef long long __m256i X86_VECTOR(32, 32);

typedef float __m128_u X86_VECTOR(16, 1);
typedef double __m128d_u X86_VECTOR(16, 1);
typedef long long __m128i_u X86_VECTOR(16, 1);
typedef float __m256_u X86_VECTOR(32, 1);
typedef double __m256d_u X86_VECTOR(32, 1);
typedef long long __m256i_u X86_VECTOR(32, 1);

// GCC and Clang both have these, and programs cast to them to reach a lane.
#define X86_LANE_TYPES(Lane, narrow, wide)                  \
  typedef Lane narrow __attribute__((__vector_size__(16))); \
  typedef Lane wide __attribute__((__vector_size__(32)));
X86_LANE_TYPES(char, __v16qi, __v32qi)
X86_LANE_TYPES(signed char, __v16qs, __v32qs)
X86_LANE_TYPES(unsigned char, __v16qu, __v32qu)
X86_LANE_TYPES(short, __v8hi, __v16hi)
X86_LANE_TYPES(unsigned short, __v8hu, __v16hu)
X86_LANE_TYPES(int, __v4si, __v8si)
X86_LANE_TYPES(unsigned, __v4su, __v8su)
X86_LANE_TYPES(long long, __v2di, __v4di)
X86_LANE_TYPES(unsigned long long, __v2du, __v4du)
X86_LANE_TYPES(float, __v4sf, __v8sf)
X86_LANE_TYPES(double, __v2df, __v4df)

namespace hotloop::x86 {

using i8x16 = __v16qs;
using u8x16 = __v16qu;
using i16x8 = __v8hi;
using u16x8 = __v8hu;
using i32x4 = __v4si;
using u32x4 = __v4su;
using i64x2 = __v2di;
using u64x2 = __v2du;
using f32x4 = __v4sf;
using f64x2 = __v2df;

X86_INLINE __m128 low(__m256 a) {
  return __builtin_shufflevector(a, a, 0, 1, 2, 3);
}
X86_INLINE __m128d low(__m256d a) {
  return __builtin_shufflevector(a, a, 0, 1);
}
X86_INLINE __m128i low(__m256i a) {
  return __builtin_shufflevector(a, a, 0, 1);
}
X86_INLINE __m128 high(__m256 a) {
  return __builtin_shufflevector(a, a, 4, 5, 6, 7);
}
X86_INLINE __m128d high(__m256d a) {
  return __builtin_shufflevector(a, a, 2, 3);
}
X86_INLINE __m128i high(__m256i a) {
  return __builtin_shufflevector(a, a, 2, 3);
}
X86_INLINE __m256 join(__m128 a, __m128 b) {
  return __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
}
X86_INLINE __m256d join(__m128d a, __m128d b) {
  return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}
X86_INLINE __m256i join(__m128i a, __m128i b) {
  return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}

// The even-numbered or odd-numbered lanes of `a`, followed by those of `b`.
template <int Odd, class Lanes>
X86_INLINE Lanes alternate(Lanes a, Lanes b) {
  if constexpr (sizeof(a[0]) == 8) {
    return __builtin_shufflevector(a, b, Odd, Odd + 2);
  } else if constexpr (sizeof(a[0]) == 4) {
    return __builtin_shufflevector(a, b, Odd, Odd + 2, Odd + 4, Odd + 6);
  } else {
    return __builtin_shufflevector(a, b, Odd, Odd + 2, Odd + 4, Odd + 6, Odd + 8, Odd + 10,
                                   Odd + 12, Odd + 14);
  }
}
template <class Lanes>
X86_INLINE Lanes evens(Lanes a, Lanes b) {
  return alternate<0>(a, b);
}
template <class Lanes>
X86_INLINE Lanes odds(Lanes a, Lanes b) {
  return alternate<1>(a, b);
}

// Lane i of the result is all ones if bit i of `bits` is set.
X86_INLINE i16x8 mask16(int bits) {
  return (i16x8{1, 2, 4, 8, 16, 32, 64, 128} & short(bits)) != 0;
}
X86_INLINE i32x4 mask32(int bits) {
  return (i32x4{1, 2, 4, 8} & bits) != 0;
}
X86_INLINE i64x2 mask64(int bits) {
  return (i64x2)((i64x2{1, 2} & bits) != 0);
}

}  // namespace hotloop::x86

#define X86_WIDE(Vector) X86_WIDE##Vector
#define X86_WIDE__m128 __m256
#define X86_WIDE__m128d __m256d
#define X86_WIDE__m128i __m256i

// In each of these macros, the expression sees the 128-bit arguments as `a`, `b` and `c`, of type
// Lanes. The `wide` intrinsic applies it to each half.
#define X86_UNARY(name, wide, Vector, Lanes, ...)        \
  X86_INLINE Vector name(Vector x) {                     \
    const Lanes a = (Lanes)x;                            \
    return (Vector)(__VA_ARGS__);                        \
  }                                                      \
  X86_INLINE X86_WIDE(Vector) wide(X86_WIDE(Vector) x) { \
    return join(name(low(x)), name(high(x)));            \
  }

#define X86_BINARY(name, wide, Vector, Lanes, ...)                           \
  X86_INLINE Vector name(Vector x, Vector y) {                               \
    const Lanes a = (Lanes)x, b = (Lanes)y;                                  \
    return (Vector)(__VA_ARGS__);                                            \
  }                                                                          \
  X86_INLINE X86_WIDE(Vector) wide(X86_WIDE(Vector) x, X86_WIDE(Vector) y) { \
    return join(name(low(x), low(y)), name(high(x), high(y)));               \
  }

#define X86_TERNARY(name, wide, Vector, Lanes, ...)                                              \
  X86_INLINE Vector name(Vector x, Vector y, Vector z) {                                         \
    const Lanes a = (Lanes)x, b = (Lanes)y, c = (Lanes)z;                                        \
    return (Vector)(__VA_ARGS__);                                                                \
  }                                                                                              \
  X86_INLINE X86_WIDE(Vector) wide(X86_WIDE(Vector) x, X86_WIDE(Vector) y, X86_WIDE(Vector) z) { \
    return join(name(low(x), low(y), low(z)), name(high(x), high(y), high(z)));                  \
  }

// These also take an immediate, `imm`, which the optimiser folds once the call is inlined. The high
// half's part of it starts at bit `high_bit`.
#define X86_UNARY_IMM(name, wide, Vector, Lanes, high_bit, ...)     \
  X86_INLINE Vector name(Vector x, int imm) {                       \
    const Lanes a = (Lanes)x;                                       \
    return (Vector)(__VA_ARGS__);                                   \
  }                                                                 \
  X86_INLINE X86_WIDE(Vector) wide(X86_WIDE(Vector) x, int imm) {   \
    return join(name(low(x), imm), name(high(x), imm >> high_bit)); \
  }

#define X86_BINARY_IMM(name, wide, Vector, Lanes, high_bit, ...)                      \
  X86_INLINE Vector name(Vector x, Vector y, int imm) {                               \
    const Lanes a = (Lanes)x, b = (Lanes)y;                                           \
    return (Vector)(__VA_ARGS__);                                                     \
  }                                                                                   \
  X86_INLINE X86_WIDE(Vector) wide(X86_WIDE(Vector) x, X86_WIDE(Vector) y, int imm) { \
    return join(name(low(x), low(y), imm), name(high(x), high(y), imm >> high_bit));  \
  }

#define X86_UNROLL _Pragma("clang loop unroll(full)")
