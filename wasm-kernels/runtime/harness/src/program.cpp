#include "benchmark/program.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "benchmark/reporter.h"
#include "flags.h"
#include "host.h"
#include "program.h"

namespace hotloop::harness {
namespace {

// Whether the program has tried to run its benchmarks, or has told the user why it will not.
bool is_accounted_for = false;

void notify_of_ignored() {
  std::string names;
  for (const std::string& name : flags().ignored) {
    names += (names.empty() ? "" : ", ") + name;
  }
  if (!names.empty()) {
    notify("Hotloop chooses its own samples, statistics and output, so it ignores " + names + ".");
  }
  flags().ignored.clear();
}

void notify_if_never_run() {
  if (!is_accounted_for) {
    notify(
        "Benchmarks were registered and never run, because the program has a main() of its own "
        "that did not call benchmark::RunSpecifiedBenchmarks(). Add that call, or leave out the "
        "file that has the main().");
  }
}

}  // namespace

JsonObject custom_context() {
  JsonObject context;
  for (const auto& [key, value] : flags().context) {
    context.add(key, value);
  }
  return context;
}

void notify(const std::string& message) {
  if (has_host()) {
    send(JsonObject().add("type", "notice").add("message", message).text());
  } else {
    std::fprintf(stderr, "%s\n", message.c_str());
  }
}

void refuse(const std::string& why) {
  if (has_host()) {
    fail("input", why);
  }
  std::fprintf(stderr, "%s\n", why.c_str());
  std::fflush(nullptr);
  std::_Exit(2);
}

void expect_a_run() {
  [[maybe_unused]] static const int once = std::atexit(notify_if_never_run);
}

}  // namespace hotloop::harness

namespace benchmark {

namespace harness = hotloop::harness;

void Initialize(int* count, char** arguments, void (*print_help)()) {
  if (count == nullptr || *count < 2) {
    return;
  }
  int kept = 1;
  for (int i = 1; i < *count; ++i) {
    const std::string argument = arguments[i];
    if (argument == "--help") {
      harness::is_accounted_for = true;
      (print_help != nullptr ? print_help : PrintDefaultHelp)();
      std::exit(0);
    }
    if (harness::read_flag(argument)) {
      continue;
    }
    if (argument.starts_with("--benchmark_")) {
      harness::notify("Hotloop's harness does not understand " + argument +
                      ". --help lists its flags.");
    }
    arguments[kept++] = arguments[i];
  }
  std::fill(arguments + kept, arguments + *count, nullptr);
  *count = kept;
}

bool ReportUnrecognizedArguments(int count, char** arguments) {
  for (int i = 1; i < count; ++i) {
    std::fprintf(stderr, "The program takes no argument %s.\n", arguments[i]);
    harness::is_accounted_for = true;
  }
  return count > 1;
}

std::size_t RunSpecifiedBenchmarks() {
  return RunSpecifiedBenchmarks(GetBenchmarkFilter());
}

std::size_t RunSpecifiedBenchmarks(std::string filter) {
  harness::is_accounted_for = true;
  if (!GetBenchmarkFilter().empty() && filter != GetBenchmarkFilter()) {
    harness::notify("The filter \"" + GetBenchmarkFilter() +
                    "\" is ignored, because main() passes \"" + filter +
                    "\" to RunSpecifiedBenchmarks.");
  }
  const harness::Selection selection = harness::select_points(filter);
  if (harness::flags().list && !selection.points.empty()) {
    for (const harness::Point& point : selection.points) {
      std::puts(point.name().c_str());
    }
  } else {
    harness::notify_of_ignored();
    harness::run_points(selection);
  }
  return selection.points.size();
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter*, BenchmarkReporter*) {
  return RunSpecifiedBenchmarks();
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter*, std::string filter) {
  return RunSpecifiedBenchmarks(std::move(filter));
}

std::size_t RunSpecifiedBenchmarks(BenchmarkReporter*, BenchmarkReporter*, std::string filter) {
  return RunSpecifiedBenchmarks(std::move(filter));
}

std::string GetBenchmarkFilter() {
  return harness::flags().filter;
}

void SetBenchmarkFilter(std::string filter) {
  harness::flags().filter = std::move(filter);
}

std::int32_t GetBenchmarkVerbosity() {
  return harness::flags().verbosity;
}

std::string GetBenchmarkVersion() {
  return "Hotloop";
}

void AddCustomContext(const std::string& key, const std::string& value) {
  if (!harness::flags().context.emplace(key, value).second) {
    harness::notify("AddCustomContext keeps the first value of \"" + key + "\".");
  }
}

void SetDefaultTimeUnit(TimeUnit unit) {
  harness::flags().unit = unit;
}

TimeUnit GetDefaultTimeUnit() {
  return harness::flags().unit;
}

const char* GetTimeUnitString(TimeUnit unit) {
  constexpr const char* kUnits[] = {"ns", "us", "ms", "s"};
  return kUnits[unit];
}

double GetTimeUnitMultiplier(TimeUnit unit) {
  constexpr double kInASecond[] = {1e9, 1e6, 1e3, 1};
  return kInASecond[unit];
}

void RegisterMemoryManager(MemoryManager* manager) {
  if (manager != nullptr) {
    harness::notify(
        "Hotloop does not support RegisterMemoryManager, and never calls the manager. Explain "
        "counts a benchmark's allocations.");
  }
}

void RegisterProfilerManager(ProfilerManager* manager) {
  if (manager != nullptr) {
    harness::notify(
        "Hotloop does not support RegisterProfilerManager, and never calls the manager.");
  }
}

const CPUInfo& CPUInfo::Get() {
  static const CPUInfo info{std::max(1, static_cast<int>(std::thread::hardware_concurrency()))};
  return info;
}

}  // namespace benchmark
