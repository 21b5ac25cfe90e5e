// region: Set-up: QueuePool, and run_task()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include "queue_pool.h"

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

const int kWorkers = hotloop::cores();
int task_steps = 0;
std::vector<std::uint64_t> results;

void run_task(int task) {
  const hotloop::Zone zone("task");
  results[task] += work(task, task_steps);
}
// endregion

void in_a_loop(QueuePool&, int tasks) {
  for (int task = 0; task < tasks; ++task) {
    run_task(task);
  }
}

// This runs on pools whose workers fetch 1, 6 or 64 at a time.
void through_the_queue(QueuePool& pool, int tasks) {
  std::vector<QueuePool::Task> all;
  all.reserve(tasks);
  for (int task = 0; task < tasks; ++task) {
    all.emplace_back([task] { run_task(task); });
  }
  pool.submit_all(std::move(all));
  pool.wait();
}

// Tasks that differ only by a number need no queue.
void from_a_counter(QueuePool& pool, int tasks) {
  std::atomic<int> next = 0;
  const auto take_tasks = [&next, tasks] {
    for (int task = next++; task < tasks; task = next++) {
      run_task(task);
    }
  };
  pool.submit_all(std::vector<QueuePool::Task>(kWorkers, take_tasks));
  pool.wait();
}

// region: Timing: one job, cut into 32,000 tasks or as few as 32
template <auto run_all, int kBatch = 1>
void time_job(benchmark::State& state) {
  constexpr int kJobSteps = 960'000;
  task_steps = static_cast<int>(state.range(0));
  const int tasks = kJobSteps / task_steps;
  results.assign(tasks, 0);
  QueuePool pool(kWorkers, kBatch);
  for (auto _ : state) {
    run_all(pool, tasks);
    benchmark::DoNotOptimize(results.data());
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, results);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000, 30'000}})->UseRealTime();
}

BENCHMARK(time_job<in_a_loop>)->Name("loop")->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 1>)
    ->Name("fetch 1")
    ->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 6>)
    ->Name("fetch 6")
    ->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 64>)
    ->Name("fetch 64")
    ->Apply(sweep);
BENCHMARK(time_job<from_a_counter>)->Name("counter")->Apply(sweep);
// endregion
