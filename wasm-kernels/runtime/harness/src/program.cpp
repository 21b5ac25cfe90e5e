#include "benchmark/program.h"

#include <algorithm>
#include <thread>

#include "host.h"
#include "program.h"

namespace hotloop::harness {

Program& program() {
  static Program only;
  return only;
}

const char* unit_of(const Point& point) {
  constexpr const char* kUnits[] = {"ns", "us", "ms", "s"};
  return kUnits[point.variant->settings().unit.value_or(program().default_unit)];
}

}  // namespace hotloop::harness

namespace benchmark {

using hotloop::harness::program;

void Initialize(int* count, char** arguments, void (*)()) {
  for (int i = 1; count != nullptr && i < *count; ++i) {
    program().arguments.emplace_back(arguments[i]);
  }
}

std::size_t RunSpecifiedBenchmarks() {
  const auto points = hotloop::harness::registered_points();
  hotloop::harness::run_points(points);
  return points.size();
}

void AddCustomContext(const std::string& key, const std::string& value) {
  program().context.add(key, value);
}

void SetDefaultTimeUnit(TimeUnit unit) {
  program().default_unit = unit;
}

TimeUnit GetDefaultTimeUnit() {
  return program().default_unit;
}

const CPUInfo& CPUInfo::Get() {
  static const CPUInfo info{std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  return info;
}

}  // namespace benchmark
