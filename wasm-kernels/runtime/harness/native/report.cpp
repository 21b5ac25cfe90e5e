#include <algorithm>
#include <cstdio>

#include "../src/program.h"
#include "benchmark/reporter.h"
#include "standalone.h"

namespace hotloop::harness {
namespace {

using benchmark::Counter;

#ifdef __clang__
constexpr const char* kCompiler = "Clang " __clang_version__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

// The time of an iteration as one thread sees it, which is what Google Benchmark 1.9 reports.
double iteration_ns(const Point& point, const Sample& sample) {
  return sample.wall_ns * point.threads / sample.iterations;
}

double finished(const Counter& counter, const Point& point, const Sample& sample) {
  const auto has = [&counter](Counter::Flags flag) { return (counter.flags & flag) != 0; };
  double value = counter.value;
  value /= has(Counter::kIsRate) ? sample.wall_ns / 1e9 : 1;
  value /= has(Counter::kAvgThreads) ? point.threads : 1;
  value *= has(Counter::kIsIterationInvariant) ? sample.iterations : 1;
  value /= has(Counter::kAvgIterations) ? sample.iterations : 1;
  return has(Counter::kInvert) ? 1 / value : value;
}

std::string reason_for(const Skip& skip) {
  return skip.reason == Skip::Reason::kMemory ? "This size does not fit in memory." : skip.message;
}

template <class... Values>
std::string formatted(const char* format, Values... values) {
  char text[128];
  std::snprintf(text, sizeof text, format, values...);
  return text;
}

std::string table_cells(const Timings& timings) {
  const Point& point = *timings.point;
  std::vector<const Sample*> sorted;
  for (const Sample& sample : timings.samples) {
    sorted.push_back(&sample);
  }
  std::sort(sorted.begin(), sorted.end(), [&point](const Sample* left, const Sample* right) {
    return iteration_ns(point, *left) < iteration_ns(point, *right);
  });
  const Sample& middle = *sorted[sorted.size() / 2];
  std::string cells =
      formatted("%14.2f%14.2f%14.2f", iteration_ns(point, middle),
                iteration_ns(point, *sorted.front()), iteration_ns(point, *sorted.back()));
  for (const auto& [name, counter] : middle.counters) {
    const bool is_check = name == "check" && timings.check;
    cells += "  " + name +
             (is_check ? formatted("=%.10g", *timings.check)
                       : formatted("=%.4g", finished(counter, point, middle)));
  }
  return cells + (middle.label.empty() ? "" : "  " + middle.label);
}

JsonObject identity(const Timings& timings, std::size_t repetition) {
  return JsonObject()
      .add("name", timings.point->name())
      .add("run_name", timings.point->name())
      .add("run_type", "iteration")
      .add("repetitions", timings.samples.size())
      .add("repetition_index", repetition)
      .add("threads", timings.point->threads);
}

JsonObject repetition_entry(const Timings& timings, std::size_t repetition) {
  const Point& point = *timings.point;
  const Sample& sample = timings.samples[repetition];
  const benchmark::TimeUnit unit = point.variant->GetTimeUnit();
  const double unit_ns = 1e9 / benchmark::GetTimeUnitMultiplier(unit);
  const bool whole_process = point.variant->settings().process_time;
  const auto cpu_ns = whole_process ? sample.process_ns.value_or(0) : sample.usage.cpu_ns;
  JsonObject entry = identity(timings, repetition);
  entry.add("iterations", sample.iterations)
      .add("real_time", iteration_ns(point, sample) / unit_ns)
      .add("cpu_time", static_cast<double>(cpu_ns) / sample.iterations / unit_ns)
      .add("time_unit", benchmark::GetTimeUnitString(unit));
  for (const auto& [name, counter] : sample.counters) {
    const bool is_check = name == "check" && timings.check;
    entry.add(name, is_check ? *timings.check : finished(counter, point, sample));
  }
  return sample.label.empty() ? entry : entry.add("label", sample.label);
}

}  // namespace

std::string table_report(const std::vector<Timings>& all) {
  std::size_t width = 0;
  for (const Timings& timings : all) {
    width = std::max(width, timings.point->name().size());
  }
  const auto padded = [width](std::string text) {
    text.resize(std::max(width, text.size()), ' ');
    return text;
  };
  std::string table = "Nanoseconds per iteration, as each thread sees it\n" + padded("") +
                      formatted("%14s%14s%14s\n", "median", "fastest", "slowest");
  for (const Timings& timings : all) {
    table += padded(timings.point->name());
    table += timings.skipped ? "  Skipped: " + reason_for(*timings.skipped) : table_cells(timings);
    table += "\n";
  }
  return table;
}

std::string json_report(const std::vector<Timings>& all) {
  std::vector<JsonObject> entries;
  for (const Timings& timings : all) {
    if (timings.skipped) {
      const bool is_error = timings.skipped->reason != Skip::Reason::kMessage;
      entries.push_back(
          identity(timings, 0)
              .add(is_error ? "error_occurred" : "skipped", true)
              .add(is_error ? "error_message" : "skip_message", reason_for(*timings.skipped)));
      continue;
    }
    for (std::size_t repetition = 0; repetition < timings.samples.size(); ++repetition) {
      entries.push_back(repetition_entry(timings, repetition));
    }
  }
  JsonObject context = custom_context();
  context.add("target", "native")
      .add("engine", kCompiler)
      .add("num_cpus", benchmark::CPUInfo::Get().num_cpus);
  JsonObject report;
  report.add("schema_version", 1).add("context", context).add("benchmarks", entries);
  return report.text() + "\n";
}

}  // namespace hotloop::harness
