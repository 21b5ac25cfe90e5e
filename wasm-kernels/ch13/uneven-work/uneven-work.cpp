// region: Set-up: the pools, and render()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>
#include <thread>
#include <vector>

#include "queue_pool.h"
#include "stealing_pool.h"
#include "team.h"

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

// An even number, as most machines have.
const int kWorkers = hotloop::cores() / 2 * 2;
constexpr int kRows = 128;

struct Row {
  bool is_heavy = false;
  int steps = 0;
  std::uint64_t result = 0;
  std::thread::id worker;
};
Row rows[kRows];

void render(int index) {
  Row& row = rows[index];
  const hotloop::Zone zone(row.is_heavy ? "heavy row" : "light row");
  row.result += work(index, row.steps);
  row.worker = std::this_thread::get_id();
}

hotloop::Random dice;
// endregion

// Three ways to decide, before the work starts, who gets a row.
int bands(int row) {
  return row * kWorkers / kRows;
}
int round_robin(int row) {
  return row % kWorkers;
}
int at_random(int) {
  return dice.below(kWorkers);
}

template <auto owner_of>
void deal(Team& team, const std::vector<int>& all) {
  std::vector<std::vector<int>> hands(kWorkers);
  for (const int row : all) {
    hands[owner_of(row)].push_back(row);
  }
  team.run([&](int me) {
    std::for_each(hands[me].begin(), hands[me].end(), render);
  });
}

// Two ways to decide as it goes. Whoever is free takes the next.
void share(QueuePool& pool, const std::vector<int>& all) {
  for (const int row : all) {
    pool.submit([row] { render(row); });
  }
  pool.wait();
}

// Start with bands. Whoever runs out takes from another.
void steal(StealingPool<int>& pool, const std::vector<int>& all) {
  pool.run(all, [](int row, Deque<int>&) { render(row); });
}

// region: Timing: a quarter of the rows heavy, in runs of some length
// With runs of 0, the same work is spread evenly over all rows.
void make_rows(int run) {
  constexpr int kLight = 2000;
  constexpr int kHeavy = 17 * kLight;
  for (int index = 0; index < kRows; ++index) {
    Row& row = rows[index] = Row{};
    row.is_heavy = run > 0 && index / run % 4 == 0;
    row.steps = row.is_heavy ? kHeavy : kLight;
    if (run == 0) {
      row.steps = (kHeavy + 3 * kLight) / 4;
    }
  }
}

// The most work that any worker did, against an equal share.
double busiest_percent() {
  int most = 0;
  int total = 0;
  for (const Row& row : rows) {
    int same_worker = 0;
    for (const Row& other : rows) {
      same_worker += other.worker == row.worker ? other.steps : 0;
    }
    most = std::max(most, same_worker);
    total += row.steps;
  }
  return 100.0 * most * kWorkers / total;
}

template <class Pool, auto render_all>
void time_image(benchmark::State& state) {
  make_rows(static_cast<int>(state.range(0)));
  std::vector<int> all(kRows);
  std::iota(all.begin(), all.end(), 0);
  Pool pool(kWorkers);
  for (auto _ : state) {
    render_all(pool, all);
    benchmark::DoNotOptimize(rows);
  }
  state.SetItemsProcessed(state.iterations());
  state.counters["busiest_percent"] = busiest_percent();
  for (const Row& row : rows) {
    hotloop::check(state, row.result);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{0, 1, 8, 32}})->UseRealTime();
}

BENCHMARK(time_image<Team, deal<bands>>)->Name("bands")->Apply(sweep);
BENCHMARK(time_image<Team, deal<round_robin>>)
    ->Name("round-robin")
    ->Apply(sweep);
BENCHMARK(time_image<Team, deal<at_random>>)
    ->Name("random")
    ->Apply(sweep);
BENCHMARK(time_image<QueuePool, share>)
    ->Name("shared queue")
    ->Apply(sweep);
BENCHMARK(time_image<StealingPool<int>, steal>)
    ->Name("stealing")
    ->Apply(sweep);
// endregion
