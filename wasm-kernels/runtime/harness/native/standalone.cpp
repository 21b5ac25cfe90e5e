#include "standalone.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../src/flags.h"
#include "../src/program.h"

namespace hotloop::harness {
namespace {

constexpr double kSampleNs = 10e6;
constexpr benchmark::IterationCount kMaxIterations = 1'000'000'000;
constexpr benchmark::IterationCount kCheckIterations = 3;

bool has_measured = false;

// A later call of RunSpecifiedBenchmarks may still have rows, so only the exit can tell.
void fail_unless_measured() {
  if (!has_measured) {
    refuse("Nothing was measured.");
  }
}

void prepare(ThreadPool& pool, Timings& timings) {
  const benchmark::IterationCount fixed = timings.point->fixed_iterations();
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
    if (!flags().dry_run) {
      prepare(pool, *timings);
    }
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

void run_standalone(const Selection& selection) {
  if (selection.points.empty()) {
    notify(selection.why_empty.empty() ? "The program registers no benchmark."
                                       : selection.why_empty);
    std::atexit(fail_unless_measured);
    return;
  }
  has_measured = true;
  const Flags& options = flags();
  std::vector<Timings> all;
  for (const Point& point : selection.points) {
    all.emplace_back().point = &point;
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
    measure(pool, group, options.dry_run ? 1 : options.repetitions);
  }

  const auto report = [&all](bool json) { return json ? json_report(all) : table_report(all); };
  std::fputs(report(options.json).c_str(), stdout);
  if (out != nullptr &&
      (std::fputs(report(options.out_json).c_str(), out) < 0 || std::fclose(out) != 0)) {
    refuse(options.out + " cannot be written.");
  }
}

}  // namespace hotloop::harness
