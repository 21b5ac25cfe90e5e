#include "standalone.h"

#include <regex.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../src/program.h"

namespace hotloop::harness {
namespace {

constexpr double kSampleNs = 10e6;
constexpr benchmark::IterationCount kMaxIterations = 1'000'000'000;
constexpr benchmark::IterationCount kCheckIterations = 3;

constexpr const char* kUsage =
    "Options:\n"
    "  --benchmark_filter=REGEX    run only the rows whose names match\n"
    "  --benchmark_repetitions=N   take N samples of each, from 1 to 1000 (15)\n"
    "  --benchmark_out=FILE        also write JSON, to drop on the lab in your browser\n"
    "  --benchmark_format=json     print JSON in place of the table\n"
    "  --benchmark_list_tests      print the names, and run nothing\n";

struct Options {
  std::string filter = ".*";
  int repetitions = 15;
  std::string out;
  bool json = false;
  bool list = false;
};

[[noreturn]] void refuse(const std::string& why) {
  std::fprintf(stderr, "%s\n%s", why.c_str(), kUsage);
  std::exit(2);
}

Options read_options() {
  Options options;
  for (const std::string& argument : program().arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(name.size() + 1, argument.size()));
    if (name == "--help") {
      std::fputs(kUsage, stdout);
      std::exit(0);
    } else if (name == "--benchmark_filter" && !value.empty()) {
      options.filter = value;
    } else if (name == "--benchmark_repetitions") {
      options.repetitions = value.size() > 4 ? 0 : std::atoi(value.c_str());
    } else if (name == "--benchmark_out" && !value.empty()) {
      options.out = value;
    } else if (name == "--benchmark_format" && (value == "json" || value == "console")) {
      options.json = value == "json";
    } else if (name == "--benchmark_list_tests") {
      options.list = true;
    } else if (name.starts_with("--benchmark_") && argument != "--benchmark_out_format=json") {
      // Any other argument may be meant for the program's own main().
      refuse("Hotloop's harness does not understand " + argument + ".");
    }
  }
  if (options.repetitions < 1 || options.repetitions > 1000) {
    refuse("--benchmark_repetitions takes a number from 1 to 1000.");
  }
  return options;
}

std::vector<Timings> select(const std::vector<Point>& points, const std::string& filter) {
  regex_t pattern;
  if (regcomp(&pattern, filter.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    refuse(filter + " is not a regular expression.");
  }
  std::vector<Timings> chosen;
  for (const Point& point : points) {
    if (regexec(&pattern, point.name().c_str(), 0, nullptr, 0) == 0) {
      chosen.emplace_back().point = &point;
    }
  }
  regfree(&pattern);
  if (chosen.empty()) {
    refuse(points.empty() ? "The program registers no benchmark." : "No row matches " + filter);
  }
  return chosen;
}

void prepare(ThreadPool& pool, Timings& timings) {
  const benchmark::IterationCount fixed = timings.point->variant->settings().iterations;
  Sample sample = take_sample(pool, *timings.point, fixed > 0 ? fixed : kCheckIterations);
  if (sample.counters.contains("check")) {
    timings.check = sample.counters["check"].value;
  }
  timings.iterations = fixed > 0 ? fixed : kCheckIterations;
  // The first estimate comes from cold caches, so there is always a second.
  for (int call = 0; fixed == 0 && !sample.skipped && call < 8; ++call) {
    if (call >= 2 && sample.loop_ns > kSampleNs / 2) {
      break;
    }
    const double wanted = timings.iterations * std::min(kSampleNs / (sample.loop_ns + 1), 100.0);
    timings.iterations = std::clamp<benchmark::IterationCount>(
        static_cast<benchmark::IterationCount>(wanted), 1, kMaxIterations);
    sample = take_sample(pool, *timings.point, timings.iterations);
  }
  timings.skipped = sample.skipped;
}

// Points with equal arguments take turns, so that a change in the machine's speed affects all
// alike.
void measure(ThreadPool& pool, std::vector<Timings*> group, int repetitions) {
  for (Timings* timings : group) {
    prepare(pool, *timings);
  }
  for (int round = 0; round < repetitions; ++round) {
    for (Timings* timings : group) {
      if (!timings->skipped) {
        timings->samples.push_back(take_sample(pool, *timings->point, timings->iterations));
        timings->skipped = timings->samples.back().skipped;
      }
    }
    std::reverse(group.begin(), group.end());
  }
}

}  // namespace

void run_standalone(const std::vector<Point>& points) {
  const Options options = read_options();
  std::vector<Timings> all = select(points, options.filter);
  if (options.list) {
    for (const Timings& timings : all) {
      std::puts(timings.point->name().c_str());
    }
    return;
  }
  // The file is opened first, so that a wrong path does not waste a whole run.
  std::FILE* out = options.out.empty() ? nullptr : std::fopen(options.out.c_str(), "w");
  if (!options.out.empty() && out == nullptr) {
    refuse(options.out + " cannot be written.");
  }

  ThreadPool pool;
  for (const Timings& first : all) {
    if (first.skipped || !first.samples.empty()) {
      continue;
    }
    std::vector<Timings*> group;
    for (Timings& other : all) {
      if (other.point->arguments == first.point->arguments) {
        group.push_back(&other);
      }
    }
    measure(pool, group, options.repetitions);
  }

  std::fputs((options.json ? json_report(all) : table_report(all)).c_str(), stdout);
  if (out != nullptr && (std::fputs(json_report(all).c_str(), out) < 0 || std::fclose(out) != 0)) {
    refuse(options.out + " cannot be written.");
  }
}

}  // namespace hotloop::harness
