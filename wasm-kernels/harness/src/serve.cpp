// The conversation with the host. engine/harness/protocol.ts is its other side.
#include <cstdio>
#include <map>
#include <thread>

#include "benchmark/program.h"
#include "host.h"
#include "probes.h"
#include "sample.h"

namespace hotloop::harness {
namespace {

benchmark::TimeUnit default_unit = benchmark::kNanosecond;

JsonObject& custom_context() {
  static JsonObject context;
  return context;
}

JsonObject describe(const Point& point) {
  constexpr const char* kUnits[] = {"ns", "us", "ms", "s"};
  constexpr const char* kComplexities[] = {"none", "1",    "N",    "N^2", "N^3",
                                           "lgN",  "NlgN", "auto", "f(N)"};
  const Settings& settings = point.variant->settings();
  return JsonObject()
      .add("name", point.name())
      .add("variant", settings.name)
      .add("args", point.arguments)
      .add("argNames", settings.argument_names)
      .add("threads", point.threads)
      .add("fixedIterations", settings.iterations)
      .add("manualTime", settings.manual_time)
      .add("unit", kUnits[settings.unit.value_or(default_unit)])
      .add("complexity", kComplexities[settings.complexity]);
}

JsonObject greeting(const std::vector<Point>& points) {
  std::vector<JsonObject> described;
  for (const Point& point : points) {
    described.push_back(describe(point));
  }
  return JsonObject()
      .add("type", "ready")
      .add("cores", benchmark::CPUInfo::Get().num_cpus)
      .add("pointerBits", 8 * sizeof(void*))
      .add("tickNs", timer_tick_ns())
      .add("context", custom_context())
      .add("points", described);
}

void serve(const std::vector<Point>& points) {
  Team team;
  JsonObject reply = greeting(points);
  for (;;) {
    std::fflush(stdout);
    send(reply.text());
    const std::string command = receive();
    int number = 0;
    long long iterations = 0;
    if (std::sscanf(command.c_str(), "sample %d %lld", &number, &iterations) == 2) {
      reply = take_sample(team, points.at(number), iterations);
    } else if (std::sscanf(command.c_str(), "arithmetic %d %lld", &number, &iterations) == 2) {
      reply = take_sample(team, arithmetic_probe(number), iterations);
    } else if (std::sscanf(command.c_str(), "dead-work %d %lld", &number, &iterations) == 2) {
      reply = take_sample(team, dead_work_probe(), iterations);
    } else {
      return;
    }
  }
}

}  // namespace
}  // namespace hotloop::harness

namespace benchmark {

std::size_t RunSpecifiedBenchmarks() {
  const auto points = hotloop::harness::registered_points();
  hotloop::harness::serve(points);
  return points.size();
}

void AddCustomContext(const std::string& key, const std::string& value) {
  hotloop::harness::custom_context().add(key, value);
}

void SetDefaultTimeUnit(TimeUnit unit) {
  hotloop::harness::default_unit = unit;
}

TimeUnit GetDefaultTimeUnit() {
  return hotloop::harness::default_unit;
}

const CPUInfo& CPUInfo::Get() {
  static const CPUInfo info{std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  return info;
}

}  // namespace benchmark
