// region: Set-up: the pools, and work()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <atomic>
#include <cstdint>
#include <vector>

#include "queue_pool.h"
#include "stealing_pool.h"

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

int task_steps = 0;
std::vector<std::uint64_t> results;

// Aligned, so that one atomic instruction can read or write it.
struct alignas(8) Range {
  int first;
  int last;
};
// endregion

// As in quicksort, only the work reveals where the range divides.
void visit(int first, int last, auto spawn) {
  const std::uint64_t value = work(first + last, task_steps);
  const int pivot = first + value % (last - first);
  results[pivot] += value;
  if (first < pivot) {
    spawn(first, pivot);
  }
  if (pivot + 1 < last) {
    spawn(pivot + 1, last);
  }
}

void recurse(int first, int last) {
  visit(first, last, recurse);
}

void submit(QueuePool& pool, int first, int last) {
  pool.submit([&pool, first, last] {
    visit(first, last, [&](int a, int b) { submit(pool, a, b); });
  });
}

void on_a_deque(Range range, Deque<Range>& mine) {
  visit(range.first, range.last,
        [&](int a, int b) { mine.push({a, b}); });
}

// region: Timing: one job, as a tree of 32,000 tasks or of fewer
void time_tree(benchmark::State& state, auto walk) {
  constexpr int kJobSteps = 960'000;
  task_steps = static_cast<int>(state.range(0));
  const int tasks = kJobSteps / task_steps;
  results.assign(tasks, 0);
  for (auto _ : state) {
    walk(tasks);
    benchmark::DoNotOptimize(results.data());
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, results);
}

void recursion(benchmark::State& state) {
  time_tree(state, [](int tasks) { recurse(0, tasks); });
}

void shared_queue(benchmark::State& state) {
  QueuePool pool(hotloop::cores());
  time_tree(state, [&](int tasks) {
    submit(pool, 0, tasks);
    pool.wait();
  });
}

void stealing(benchmark::State& state) {
  StealingPool<Range> pool(hotloop::cores());
  time_tree(state, [&](int tasks) {
    pool.run({Range{0, tasks}}, on_a_deque);
  });
  state.counters["stolen_percent"] =
      100.0 * pool.steals() / state.iterations() / results.size();
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000}})->UseRealTime();
}

BENCHMARK(recursion)->Apply(sweep);
BENCHMARK(shared_queue)->Name("shared queue")->Apply(sweep);
BENCHMARK(stealing)->Apply(sweep);
// endregion
