// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <vector>

struct Stage {
  int minutes;
  int machines;
};
using Stages = std::vector<Stage>;

// When a load went into its first machine and left its last, and
// for how many of the minutes between it was inside one.
struct Load {
  int started = 0;
  int ready = 0;
  int inside = 0;
};
// endregion

constexpr int kWash = 75;
constexpr int kDry = 45;

const Stages kCombined = {{.minutes = kWash + kDry, .machines = 1}};
const Stages kSeparate = {{.minutes = kWash, .machines = 1},
                          {.minutes = kDry, .machines = 1}};

// Time is only a number here, so nothing really waits. Between two
// stages, a load sits in a basket until a machine is free.
std::vector<Load> simulate(const Stages& stages, int count) {
  std::vector<Load> loads(count);
  for (const Stage& stage : stages) {
    std::vector<int> free_at(stage.machines, 0);
    for (Load& load : loads) {
      int& soonest =
          *std::min_element(free_at.begin(), free_at.end());
      const int start = std::max(load.ready, soonest);
      if (&stage == &stages.front()) {
        load.started = start;
      }
      load.inside += stage.minutes;
      load.ready = soonest = start + stage.minutes;
    }
  }
  return loads;
}

// region: Reporting: from one load to thirty
template <const Stages& stages>
void report(benchmark::State& state) {
  std::vector<Load> loads;
  for (auto _ : state) {
    loads = simulate(stages, static_cast<int>(state.range(0)));
    benchmark::DoNotOptimize(loads.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  const Load& last = loads.back();
  state.counters["loads_per_hour"] = 60.0 * loads.size() / last.ready;
  state.counters["latency"] = last.ready - last.started;
  state.counters["minutes"] = last.ready;
  // Either way, every load gets a whole wash and a whole drying.
  for (const Load& load : loads) {
    hotloop::check(state, load.inside);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 2, 3, 10, 30}});
}

BENCHMARK(report<kCombined>)->Name("combined")->Apply(sweep);
BENCHMARK(report<kSeparate>)->Name("separate")->Apply(sweep);
// endregion
