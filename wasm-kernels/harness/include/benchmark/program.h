// What a hand-written main() calls.
#pragma once

#include <cstddef>
#include <string>

#include "benchmark/registration.h"

namespace benchmark {

// The host passes no --benchmark_* flags, so there are none to read or to refuse.
inline void Initialize(int*, char**, void (*)() = nullptr) {}
inline bool ReportUnrecognizedArguments(int, char**) {
  return false;
}
inline void MaybeReenterWithoutASLR(int, char**) {}
inline void Shutdown() {}

// Offers the registered benchmarks to the host and takes samples until it has enough.
std::size_t RunSpecifiedBenchmarks();

void AddCustomContext(const std::string& key, const std::string& value);
void SetDefaultTimeUnit(TimeUnit unit);
TimeUnit GetDefaultTimeUnit();

struct CPUInfo {
  int num_cpus;
  static const CPUInfo& Get();
};

}  // namespace benchmark
