#include "registry.h"

#include <regex.h>

#include <cstdio>
#include <memory>

#include "flags.h"
#include "host.h"
#include "program.h"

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

class NameFilter {
 public:
  explicit NameFilter(const std::string& text)
      : takes_all_(text.empty() || text == "all"), is_negative_(text.starts_with('-')) {
    const char* expression = text.c_str() + is_negative_;
    if (!takes_all_ && regcomp(&pattern_, expression, REG_EXTENDED | REG_NOSUB) != 0) {
      refuse("The filter \"" + text +
             "\" is not a regular expression. Put a backslash before a bracket, * or + that is "
             "part of a name.");
    }
  }
  ~NameFilter() {
    if (!takes_all_) {
      regfree(&pattern_);
    }
  }
  BENCHMARK_DISALLOW_COPY_AND_ASSIGN(NameFilter);

  bool takes(const std::string& name) const {
    return takes_all_ || (regexec(&pattern_, name.c_str(), 0, nullptr, 0) == 0) != is_negative_;
  }

 private:
  const bool takes_all_;
  const bool is_negative_;
  regex_t pattern_;
};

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

benchmark::IterationCount Point::fixed_iterations() const {
  const benchmark::IterationCount own = variant->settings().iterations;
  return flags().dry_run ? 1 : own != 0 ? own : flags().iterations;
}

Selection select_points(const std::string& filter) {
  const NameFilter wanted(filter);
  std::vector<Point> points;
  std::string left_out;
  for (const auto& variant : variants()) {
    Settings settings = variant->settings();
    if (settings.name.starts_with("DISABLED_")) {
      continue;
    }
    if (settings.arguments.empty()) {
      settings.arguments.emplace_back();
    }
    if (settings.thread_counts.empty()) {
      settings.thread_counts.push_back(1);
    }
    for (const auto& arguments : settings.arguments) {
      for (const int threads : settings.thread_counts) {
        const Point point{variant.get(), arguments, threads};
        if (wanted.takes(point.name())) {
          points.push_back(point);
          require_point_count(points.size());
        } else if (left_out.empty()) {
          left_out = point.name();
        }
      }
    }
  }
  if (!points.empty() || variants().empty()) {
    return {points, ""};
  }
  if (left_out.empty()) {
    return {{}, "Every benchmark's name starts with DISABLED_, so there is nothing to measure."};
  }
  return {{}, "No row matches the filter \"" + filter + "\". The first row is " + left_out + "."};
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
  hotloop::harness::expect_a_run();
  return hotloop::harness::variants().emplace_back(benchmark).get();
}

Benchmark* internal::RegisterBenchmarkInternal(std::unique_ptr<Benchmark> benchmark) {
  return RegisterBenchmarkInternal(benchmark.release());
}

Benchmark* internal::register_function(const char* name, Function* function) {
  return RegisterBenchmarkInternal(new FunctionBenchmark(name, function));
}

void ClearRegisteredBenchmarks() {
  hotloop::harness::variants().clear();
}

}  // namespace benchmark
