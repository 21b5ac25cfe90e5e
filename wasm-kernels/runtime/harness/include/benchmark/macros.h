// Attributes and other small macros. registration.h has the macros that register benchmarks.
#pragma once

#include <cstdint>

#define BENCHMARK_UNUSED __attribute__((unused))
#define BENCHMARK_ALWAYS_INLINE __attribute__((always_inline))
#define BENCHMARK_NOEXCEPT noexcept
#define BENCHMARK_OVERRIDE override
#define BENCHMARK_BUILTIN_EXPECT(value, likely) __builtin_expect(value, likely)
#define BENCHMARK_UNREACHABLE() __builtin_unreachable()
#define BENCHMARK_DEPRECATED_MSG(text) __attribute__((deprecated(text)))
#define BENCHMARK_DISABLE_DEPRECATED_WARNING \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define BENCHMARK_RESTORE_DEPRECATED_WARNING _Pragma("GCC diagnostic pop")
#define BENCHMARK_DISALLOW_COPY_AND_ASSIGN(Class) \
  Class& operator=(const Class&) = delete;        \
  Class(const Class&) = delete

#ifdef __clang__
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optnone))
#else
#define BENCHMARK_DONT_OPTIMIZE __attribute__((optimize("O0")))
#endif

// Marks a part of Google Benchmark that the harness leaves out, so that the compiler's error names
// it and says what to do. GCC before 12 can give the text only as a warning.
#if __has_attribute(unavailable)
#define HOTLOOP_LEFT_OUT(text) __attribute__((unavailable(text)))
#else
#define HOTLOOP_LEFT_OUT(text) __attribute__((deprecated(text)))
#endif
