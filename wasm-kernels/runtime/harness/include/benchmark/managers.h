// A program may register these managers. The harness never calls them, and the run says so.
#pragma once

#include <cstdint>

#include "benchmark/macros.h"
#include "benchmark/types.h"

namespace benchmark {

class MemoryManager {
 public:
  static constexpr std::int64_t TombstoneValue = INT64_MAX;

  struct Result {
    std::int64_t num_allocs = 0;
    std::int64_t max_bytes_used = 0;
    std::int64_t total_allocated_bytes = TombstoneValue;
    std::int64_t net_heap_growth = TombstoneValue;
    IterationCount memory_iterations = 0;
  };

  virtual ~MemoryManager() = default;
  virtual void Start() = 0;
  virtual void Stop(Result& result) = 0;
};

class ProfilerManager {
 public:
  virtual ~ProfilerManager() = default;
  virtual void AfterSetupStart() = 0;
  virtual void BeforeTeardownStop() = 0;
};

void RegisterMemoryManager(MemoryManager* manager);
void RegisterProfilerManager(ProfilerManager* manager);

}  // namespace benchmark
