// Ways to tell the optimiser that a result is needed.
#pragma once

#include <atomic>
#include <type_traits>
#include <utility>

#include "benchmark/export.h"
#include "benchmark/macros.h"

namespace benchmark {
namespace internal {

template <class T>
constexpr bool kFitsRegister = std::is_scalar<T>::value && sizeof(T) <= 8;

#ifdef __wasm__

// WebAssembly is optimised twice. Inline assembly stops Clang, but leaves no trace in the module,
// so the browser's compiler would delete the work. Only a real store survives both. The slot is on
// the stack so that threads do not share its cache line.
template <class T>
inline BENCHMARK_ALWAYS_INLINE void consume(const T& value, std::true_type /*fits*/) {
  [[maybe_unused]] volatile T slot = value;
  asm volatile("" : : : "memory");
}

template <class T>
inline BENCHMARK_ALWAYS_INLINE void launder(T& value, std::true_type /*fits*/) {
  volatile T slot = value;
  asm volatile("" : : : "memory");
  value = slot;
}

#else

template <class T>
inline BENCHMARK_ALWAYS_INLINE void consume(const T& value, std::true_type /*fits*/) {
  asm volatile("" : : "r,m"(value) : "memory");
}

template <class T>
inline BENCHMARK_ALWAYS_INLINE void launder(T& value, std::true_type /*fits*/) {
  // Clang sends "rm" to memory every time. GCC, given a list of alternatives, can lose the value.
#ifdef __clang__
  asm volatile("" : "+r,m"(value) : : "memory");
#else
  asm volatile("" : "+rm"(value) : : "memory");
#endif
}

#endif

// A larger object's address escapes, which forces the whole object into memory.
template <class T>
inline BENCHMARK_ALWAYS_INLINE void consume(const T& value, std::false_type /*fits*/) {
  asm volatile("" : : "r"(__builtin_addressof(value)) : "memory");
}

template <class T>
inline BENCHMARK_ALWAYS_INLINE void launder(T& value, std::false_type fits) {
  consume(value, fits);
}

template <class T>
using Fits = std::integral_constant<bool, kFitsRegister<T>>;

// Memory benchmarks pass volatile words, including SIMD ones, to force one read and nothing more.
template <class T>
constexpr bool kIsVolatileWord = std::is_volatile<T>::value && !std::is_class<T>::value &&
                                 !std::is_union<T>::value && !std::is_array<T>::value;

template <class T>
inline BENCHMARK_ALWAYS_INLINE void read(const volatile T& word) {
  const T copy = word;
  consume(copy, Fits<T>{});
}

}  // namespace internal

// The value must be computed.
template <class T>
inline BENCHMARK_ALWAYS_INLINE void DoNotOptimize(const T& value) {
  if constexpr (internal::kIsVolatileWord<T>) {
    internal::read(value);
  } else {
    internal::consume(value, internal::Fits<T>{});
  }
}

// The value must be computed, and afterwards the optimiser no longer knows what it is.
template <class T>
inline BENCHMARK_ALWAYS_INLINE void DoNotOptimize(T& value) {
  if constexpr (internal::kIsVolatileWord<T>) {
    internal::read(value);
  } else {
    internal::launder(value, internal::Fits<T>{});
  }
}

// Every pending write to memory that has escaped must happen here.
inline BENCHMARK_ALWAYS_INLINE void ClobberMemory() {
  asm volatile("" : : : "memory");
}

}  // namespace benchmark
