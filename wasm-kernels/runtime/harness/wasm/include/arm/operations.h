// NEON's operations, for the intrinsics in corrections.h. Each takes numbers or vectors.
#pragma once

#include <hotloop_fma.h>

#include <limits>
#include <type_traits>

namespace hotloop::neon {

// Applies an operation on 128-bit vectors to numbers, or to vectors of either size.
template <class Lane, class Operation, class Value, class... Others>
HOTLOOP_FMA_INLINE Value padded(Operation operation, Value first, Others... others) {
  typedef Lane Lanes __attribute__((__vector_size__(16)));
  const auto pad = [](Value value) {
    Lanes lanes = {};
    __builtin_memcpy(&lanes, &value, sizeof value);
    return lanes;
  };
  const Lanes result = operation(pad(first), pad(others)...);
  __builtin_memcpy(&first, &result, sizeof first);
  return first;
}

template <class Lanes>
HOTLOOP_FMA_INLINE auto is_zero_times_infinity(Lanes a, Lanes b) {
  return (a * b != a * b) & (a == a) & (b == b);
}

template <class Lanes>
HOTLOOP_FMA_INLINE Lanes unless_quiet_nan(Lanes a, Lanes other) {
  using Bits = decltype(a == a);
  constexpr int kQuietBit = sizeof(a[0]) == 4 ? 22 : 51;
  return (a != a) & (((Bits)a >> kQuietBit & 1) != 0) ? other : a;
}

inline constexpr auto add = [](auto a, auto b) { return a + b; };
inline constexpr auto abs = [](auto a) { return __builtin_elementwise_abs(a); };
inline constexpr auto abd = [](auto a, auto b) { return abs(a - b); };
inline constexpr auto min = [](auto a, auto b) { return __builtin_elementwise_minimum(a, b); };
inline constexpr auto max = [](auto a, auto b) { return __builtin_elementwise_maximum(a, b); };
inline constexpr auto minnm = [](auto a, auto b) {
  return min(unless_quiet_nan(a, b), unless_quiet_nan(b, a));
};
inline constexpr auto maxnm = [](auto a, auto b) {
  return max(unless_quiet_nan(a, b), unless_quiet_nan(b, a));
};
inline constexpr auto fma = [](auto a, auto b, auto c) { return exact::fused(b, c, a); };
inline constexpr auto fms = [](auto a, auto b, auto c) { return exact::fused(-b, c, a); };

inline constexpr auto mulx = [](auto a, auto b) {
  using Bits = decltype(a == a);
  const decltype(a) two = decltype(a){} + 2;
  return is_zero_times_infinity(a, b) ? (((Bits)a ^ (Bits)b) < 0 ? -two : two) : a * b;
};

inline constexpr auto recps = [](auto a, auto b) {
  const decltype(a) two = decltype(a){} + 2;
  return is_zero_times_infinity(a, b) ? two : fms(two, a, b);
};

// (3 - a * b) / 2. Halving the larger factor first loses no bits that matter, and cannot overflow.
inline constexpr auto rsqrts = [](auto a, auto b) {
  const decltype(a) start = decltype(a){} + 1.5f;
  const auto a_is_larger = abs(a) > abs(b);
  return is_zero_times_infinity(a, b) ? start
                                      : fms(start, (a_is_larger ? a : b) / 2, a_is_larger ? b : a);
};

// Combines each pair of neighbouring lanes, those of `a` and then those of `b`.
template <class Lane, class Vector, class Operation>
HOTLOOP_FMA_INLINE Vector pairwise(Operation operation, Vector a, Vector b) {
  if constexpr (sizeof(Vector) == 2 * sizeof(Lane)) {
    return padded<Lane>(operation, Vector{a[0], b[0]}, Vector{a[1], b[1]});
  } else {
    return operation(Vector{a[0], a[2], b[0], b[2]}, Vector{a[1], a[3], b[1], b[3]});
  }
}

template <class Lane, class Vector, class Operation>
HOTLOOP_FMA_INLINE Lane across(Operation operation, Vector a) {
  for (auto size = sizeof(Vector); size > sizeof(Lane); size /= 2)
    a = pairwise<Lane>(operation, a, a);
  return a[0];
}

inline float rounded_to_odd(double a) {
  const float nearest = a;
  if (nearest == a || a != a)
    return nearest;
  const bool rounded_away = __builtin_fabs(nearest) > __builtin_fabs(a);
  return __builtin_bit_cast(float, (__builtin_bit_cast(unsigned, nearest) - rounded_away) | 1);
}

template <class Vector>
HOTLOOP_FMA_INLINE Vector rounded_to_odd(exact::f64x2 a) {
  return Vector{rounded_to_odd(a[0]), rounded_to_odd(a[1])};
}

template <class Lane>
HOTLOOP_FMA_INLINE Lane saturated(__int128 a) {
  using Limits = std::numeric_limits<Lane>;
  return a < Limits::min() ? Limits::min() : a > Limits::max() ? Limits::max() : Lane(a);
}

// Shifts an unsigned lane left by the low byte of `count`, or right if that byte is negative.
template <bool Rounds>
inline constexpr auto saturating_shift = [](auto a, auto counts) {
  using Lane = std::decay_t<decltype(a[0])>;
  for (unsigned i = 0; i < sizeof a / sizeof(Lane); ++i) {
    const int count = static_cast<signed char>(counts[i]);
    const __int128 value = a[i];
    if (count >= 64) {
      a[i] = value == 0 ? 0 : std::numeric_limits<Lane>::max();
    } else if (count >= 0) {
      a[i] = saturated<Lane>(value << count);
    } else {
      a[i] = count < -64 ? 0 : (value + (__int128(Rounds) << (-count - 1))) >> -count;
    }
  }
  return a;
};

inline constexpr auto qrdmlah = [](auto a, auto b, auto c) {
  for (int i = 0; i < 4; ++i)
    a[i] = saturated<int>(a[i] + ((1LL * b[i] * c[i] + (1 << 30)) >> 31));
  return a;
};

template <class Value>
HOTLOOP_FMA_INLINE Value read(const void* from) {
  Value value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

}  // namespace hotloop::neon
