// Standalone mode: a native program with no host, such as one that CMake built, times itself.
#pragma once

#include <vector>

#include "../src/sample.h"

namespace hotloop::harness {

// A point's samples, one from each round.
struct Timings {
  const Point* point;
  benchmark::IterationCount iterations = 1;
  std::vector<Sample> samples;
  std::optional<Skip> skipped;
  // The checksum, from a call with as many iterations as the host uses, so that the two compare.
  std::optional<double> check;
};

// Takes the samples and reports them. Intervals and verdicts are left to the page that reads them.
void run_standalone(const Selection& selection);

std::string table_report(const std::vector<Timings>& all);

// Google Benchmark's format, with each sample as a repetition.
std::string json_report(const std::vector<Timings>& all);

}  // namespace hotloop::harness
