// Google Benchmark's flags, which come from the environment and then from the arguments.
#pragma once

#include <map>
#include <set>
#include <string>

#include "benchmark/types.h"

namespace hotloop::harness {

struct Flags {
  std::string filter;
  bool list = false;
  bool dry_run = false;
  // The count in --benchmark_min_time=100x, or zero.
  benchmark::IterationCount iterations = 0;
  benchmark::TimeUnit unit = benchmark::kNanosecond;
  std::map<std::string, std::string> context;
  int verbosity = 0;
  // The flags and functions that the program has used, and that have no effect here.
  std::set<std::string> ignored;

  // Only a standalone program reads these.
  int repetitions = 15;
  std::string out;
  bool json = false;
  bool out_json = true;
};

Flags& flags();

// Applies one argument, and returns false if it is not one of the flags.
bool read_flag(const std::string& argument);

}  // namespace hotloop::harness
