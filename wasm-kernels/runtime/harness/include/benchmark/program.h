// The functions that a hand-written main() calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "benchmark/types.h"

namespace benchmark {

inline constexpr char kDefaultMinTimeStr[] = "0.5s";

void PrintDefaultHelp();

// Reads the --benchmark_* flags, and removes them from the arguments.
void Initialize(int* count, char** arguments, void (*print_help)() = PrintDefaultHelp);
// Complains of each argument after the program's name, and returns whether there was any.
bool ReportUnrecognizedArguments(int count, char** arguments);
inline void MaybeReenterWithoutASLR(int, char**) {}
inline void Shutdown() {}

// Measures the registered benchmarks that the filter selects, and returns how many rows that was.
std::size_t RunSpecifiedBenchmarks();
std::size_t RunSpecifiedBenchmarks(std::string filter);

std::string GetBenchmarkFilter();
void SetBenchmarkFilter(std::string filter);
std::int32_t GetBenchmarkVerbosity();
std::string GetBenchmarkVersion();

void AddCustomContext(const std::string& key, const std::string& value);
void SetDefaultTimeUnit(TimeUnit unit);
TimeUnit GetDefaultTimeUnit();

}  // namespace benchmark
