// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <span>
#include <vector>

using Jobs = std::span<const int>;
// endregion

bool logging = true;
int lines_logged = 0;

[[gnu::weak]] void log_line(int /*job*/) {
  ++lines_logged;
}

inline int run_all(Jobs jobs, const bool& verbose) {
  int total = 0;
  for (const int job : jobs) {
    if (verbose) {
      log_line(job);
    }
    total += job;
    if (verbose) {
      log_line(total);
    }
  }
  return total;
}

int by_reference(Jobs jobs, const bool& verbose) {
  return run_all(jobs, verbose);
}

int by_snapshot(Jobs jobs, const bool& verbose) {
  const bool snapshot = verbose;
  return run_all(jobs, snapshot);
}

int by_value(Jobs jobs, bool verbose) {
  return run_all(jobs, verbose);
}

// region: Timing: 1,000 jobs, with logging on
template <auto run>
void time_jobs(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = run;
  const std::vector<int> jobs(1000, 3);
  int total = 0;
  for (auto _ : state) {
    logging = true;
    lines_logged = 0;
    total = call(jobs, logging);
  }
  state.SetItemsProcessed(state.iterations() * jobs.size());
  hotloop::check(state, total);
  hotloop::check(state, lines_logged);
}

BENCHMARK(time_jobs<by_reference>)->Name("by_reference");
BENCHMARK(time_jobs<by_snapshot>)->Name("by_snapshot");
BENCHMARK(time_jobs<by_value>)->Name("by_value");
// endregion
