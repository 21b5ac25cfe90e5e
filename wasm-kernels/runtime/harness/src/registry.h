// The registered variants, and the points that they expand to.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmark/registration.h"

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
  std::function<void(const benchmark::State&)> setup;
  std::function<void(const benchmark::State&)> teardown;
};

// A variant with its arguments and thread count.
struct Point {
  benchmark::Benchmark* variant;
  std::vector<std::int64_t> arguments;
  int threads;

  // The name as Google Benchmark spells it, such as "sum/size:8/real_time/threads:2".
  std::string name() const;
};

inline constexpr std::size_t kMaxPoints = 2000;

// Refuses a sweep that is too long to finish, before it is built.
void require_point_count(std::size_t count);

std::vector<Point> registered_points();

}  // namespace hotloop::harness
