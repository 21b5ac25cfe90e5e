// region: Set-up: a thread pool, and work()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <future>
#include <vector>

#include "pool.h"

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}
// endregion

constexpr int kTasks = 8;
using Results = std::array<std::uint64_t, kTasks>;

void in_a_loop(Results& results, int steps) {
  for (int task = 0; task < kTasks; ++task) {
    results[task] = work(task, steps);
  }
}

void with_async(Results& results, int steps) {
  std::vector<std::future<void>> futures;
  for (int task = 0; task < kTasks; ++task) {
    const auto job = [&results, task, steps] {
      results[task] = work(task, steps);
    };
    futures.push_back(std::async(std::launch::async, job));
  }
  for (std::future<void>& future : futures) {
    future.get();
  }
}

// The pool has a thread for each core, and they already exist.
void on_the_pool(Results& results, int steps) {
  const auto job = [&](int task) {
    results[task] = work(task, steps);
  };
  pool().run(kTasks, job);
}

// region: Timing: from tiny tasks to ones of nearly a millisecond
template <auto run_tasks>
void time_tasks(benchmark::State& state) {
  Results results{};
  for (auto _ : state) {
    run_tasks(results, static_cast<int>(state.range(0)));
    benchmark::DoNotOptimize(results);
  }
  state.SetItemsProcessed(state.iterations() * kTasks);
  hotloop::check(state, results);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000, 300'000}})->UseRealTime();
}

BENCHMARK(time_tasks<in_a_loop>)->Name("loop")->Apply(sweep);
BENCHMARK(time_tasks<with_async>)->Name("async")->Apply(sweep);
BENCHMARK(time_tasks<on_the_pool>)->Name("pool")->Apply(sweep);
// endregion
