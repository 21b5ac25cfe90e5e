// The registered variants, and the points that they expand to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/builder.h"

namespace hotloop::harness {

struct Settings {
  std::string name;
  std::vector<std::vector<std::int64_t>> arguments;
  std::vector<std::string> argument_names;
  std::vector<int> thread_counts;
  int range_multiplier = 8;
  std::optional<benchmark::TimeUnit> unit;
  benchmark::IterationCount iterations = 0;
  double min_time = 0;
  double min_warmup_time = 0;
  int repetitions = 0;
  bool real_time = false;
  bool manual_time = false;
  bool process_time = false;
  benchmark::BigO complexity = benchmark::oNone;
  benchmark::BigOFunc* complexity_function = nullptr;
  benchmark::callback_function setup;
  benchmark::callback_function teardown;
  benchmark::threadrunner_factory thread_runner;
};

// A variant with its arguments and thread count.
struct Point {
  benchmark::Benchmark* variant;
  std::vector<std::int64_t> arguments;
  int threads;

  // The name as Google Benchmark spells it, such as "sum/size:8/real_time/threads:2".
  std::string name() const;
  // The iterations that the benchmark or a flag asks for in each sample, or zero if neither does.
  benchmark::IterationCount fixed_iterations() const;
};

inline constexpr std::size_t kMaxPoints = 2000;

// Refuses a sweep that is too long to finish, before it is built.
void require_point_count(std::size_t count);

struct Selection {
  std::vector<Point> points;
  // A sentence for the user, if benchmarks are registered but none was selected.
  std::string why_empty;
};

// The points whose names match a POSIX extended regular expression, or with a leading "-" those
// that do not. An empty filter and "all" select every point. A DISABLED_ one is never selected.
Selection select_points(const std::string& filter);

}  // namespace hotloop::harness
