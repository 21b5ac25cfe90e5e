#pragma once

#include <optional>
#include <string>

#include "catalogue.h"
#include "lane.h"
#include "meter.h"
#include "team.h"

namespace hotloop::harness {

// What one call of a benchmark function came to. Counts and CPU times are over all of its threads.
struct Sample {
  // If this is set, nothing else is.
  std::optional<Skip> skipped;
  double iterations = 0;
  // The time that counts: without pauses, or as set by hand.
  double wall_ns = 0;
  // From releasing the threads until the last one finished.
  double loop_ns = 0;
  double pauses_per_thread = 0;
  Usage usage;
  // Also has the threads that the benchmark started for itself.
  std::optional<std::int64_t> process_ns;
  std::string label;
  benchmark::ComplexityN complexity_n = 0;
  benchmark::UserCounters counters;
};

// Calls the point's function once on each of its threads.
Sample take_sample(Team& team, const Point& point, benchmark::IterationCount iterations);

}  // namespace hotloop::harness
