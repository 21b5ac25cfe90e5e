// std::int64_t is `long` on Linux, and `long long` here, as on a Mac. So `std::min(n, 10L)` and
// `std::max(size, std::uint64_t{1})`, which are written for Linux, would have no matching function.
#pragma once

#include <algorithm>
#include <type_traits>

namespace hotloop::detail {

// Whether the types are a mixture of `long` and `long long`, all of one signedness.
template <class Long, class LongLong, class... Types>
inline constexpr bool kMixes =
    (std::is_same_v<Types, Long> || ...) && (std::is_same_v<Types, LongLong> || ...) &&
    ((std::is_same_v<Types, Long> || std::is_same_v<Types, LongLong>) && ...);

template <class... Types>
using MixedInt64 =
    typename std::enable_if_t<kMixes<long, long long, Types...> ||
                                  kMixes<unsigned long, unsigned long long, Types...>,
                              std::common_type<Types...>>::type;

}  // namespace hotloop::detail

// The leading pack leaves a call with an explicit type, such as `std::min<long>`, to the library.
namespace std {

template <int&... kDeducedOnly, class A, class B>
constexpr hotloop::detail::MixedInt64<A, B> min(A a, B b) {
  return b < a ? b : a;
}

template <int&... kDeducedOnly, class A, class B>
constexpr hotloop::detail::MixedInt64<A, B> max(A a, B b) {
  return a < b ? b : a;
}

template <int&... kDeducedOnly, class A, class B, class C>
constexpr hotloop::detail::MixedInt64<A, B, C> clamp(A value, B low, C high) {
  return value < low ? low : high < value ? high : value;
}

}  // namespace std
