#pragma once

#include <optional>
#include <string>

#include "benchmark_thread.h"
#include "registry.h"
#include "thread_pool.h"
#include "usage.h"

namespace hotloop::harness {

// The result of one call of a benchmark function. Counts and CPU times are over all of its threads.
struct Sample {
  // If the sample was skipped, no other member is set.
  std::optional<Skip> skipped;
  double iterations = 0;
  // The time that counts: without pauses, or as set by hand.
  double wall_ns = 0;
  // From releasing the threads until the last one finished.
  double loop_ns = 0;
  double pauses_per_thread = 0;
  Usage usage;
  // The whole process's CPU time, including the threads that the benchmark started itself.
  std::optional<std::int64_t> process_ns;
  std::string label;
  benchmark::ComplexityN complexity_n = 0;
  benchmark::UserCounters counters;
};

// Calls the point's function once on each of its threads.
Sample take_sample(ThreadPool& pool, const Point& point, benchmark::IterationCount iterations);

}  // namespace hotloop::harness
