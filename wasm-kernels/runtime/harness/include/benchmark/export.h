// The harness is always linked statically, so nothing is exported.
#pragma once

#define BENCHMARK_EXPORT
#define BENCHMARK_NO_EXPORT
#define BENCHMARK_DEPRECATED __attribute__((deprecated))
#define BENCHMARK_DEPRECATED_EXPORT BENCHMARK_DEPRECATED
#define BENCHMARK_DEPRECATED_NO_EXPORT BENCHMARK_DEPRECATED
