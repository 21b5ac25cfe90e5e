#include "registry.h"

#include <cstdio>
#include <memory>

#include "host.h"

namespace hotloop::harness {
namespace {

// A function-local static, because registration runs before main in any order.
std::vector<std::unique_ptr<benchmark::Benchmark>>& variants() {
  static std::vector<std::unique_ptr<benchmark::Benchmark>> all;
  return all;
}

std::string three_decimals(double value) {
  char text[32];
  std::snprintf(text, sizeof text, "%0.3f", value);
  return text;
}

}  // namespace

std::string Point::name() const {
  const Settings& settings = variant->settings();
  std::string name = settings.name;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool named = i < settings.argument_names.size() && !settings.argument_names[i].empty();
    name += "/" + (named ? settings.argument_names[i] + ":" : "") + std::to_string(arguments[i]);
  }
  const auto append_if = [&name](bool wanted, const std::string& part) {
    name += wanted ? "/" + part : "";
  };
  append_if(settings.min_time != 0, "min_time:" + three_decimals(settings.min_time));
  append_if(settings.min_warmup_time != 0,
            "min_warmup_time:" + three_decimals(settings.min_warmup_time));
  append_if(settings.iterations != 0, "iterations:" + std::to_string(settings.iterations));
  append_if(settings.repetitions != 0, "repeats:" + std::to_string(settings.repetitions));
  append_if(settings.process_time, "process_time");
  append_if(settings.manual_time, "manual_time");
  append_if(settings.real_time && !settings.manual_time, "real_time");
  append_if(!settings.thread_counts.empty(), "threads:" + std::to_string(threads));
  return name;
}

std::vector<Point> registered_points() {
  std::vector<Point> points;
  for (const auto& variant : variants()) {
    Settings settings = variant->settings();
    if (settings.arguments.empty()) {
      settings.arguments.emplace_back();
    }
    if (settings.thread_counts.empty()) {
      settings.thread_counts.push_back(1);
    }
    for (const auto& arguments : settings.arguments) {
      for (const int threads : settings.thread_counts) {
        points.push_back({variant.get(), arguments, threads});
        require_point_count(points.size());
      }
    }
  }
  return points;
}

void require_point_count(std::size_t count) {
  if (count > kMaxPoints) {
    fail("input", "The file registers more than " + std::to_string(kMaxPoints) +
                      " combinations of benchmark, arguments and threads. Sweep fewer values.");
  }
}

}  // namespace hotloop::harness

namespace benchmark {

Benchmark* internal::RegisterBenchmarkInternal(Benchmark* benchmark) {
  return hotloop::harness::variants().emplace_back(benchmark).get();
}

Benchmark* internal::register_function(const char* name, Function* function) {
  return RegisterBenchmarkInternal(new CallableBenchmark<Function*>(name, function));
}

void ClearRegisteredBenchmarks() {
  hotloop::harness::variants().clear();
}

}  // namespace benchmark
