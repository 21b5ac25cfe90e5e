// The functions that a hand-written main() calls.
#pragma once

#include <cstddef>
#include <string>

#include "benchmark/registration.h"

namespace benchmark {

// A host passes no --benchmark_* flags. A standalone native program reads a few of them.
void Initialize(int* count, char** arguments, void (*print_help)() = nullptr);
inline bool ReportUnrecognizedArguments(int, char**) {
  return false;
}
inline void MaybeReenterWithoutASLR(int, char**) {}
inline void Shutdown() {}

// Lists the registered benchmarks to the host, and takes samples until the host has enough.
std::size_t RunSpecifiedBenchmarks();

void AddCustomContext(const std::string& key, const std::string& value);
void SetDefaultTimeUnit(TimeUnit unit);
TimeUnit GetDefaultTimeUnit();

struct CPUInfo {
  int num_cpus;
  static const CPUInfo& Get();
};

}  // namespace benchmark
