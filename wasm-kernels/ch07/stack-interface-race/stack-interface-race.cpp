// region: Set-up, and Stack, whose every function locks
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <stack>
#include <vector>

constexpr int kJobs = 100;

// A fraction of a microsecond of arithmetic.
void run(int job) {
  std::uint64_t value = job;
  for (int step = 0; step < 100; ++step) {
    value = hotloop::mix(value + 1);
  }
  benchmark::DoNotOptimize(value);
}

class Stack {
 public:
  void push(int job) {
    const std::lock_guard lock(mutex_);
    jobs_.push(job);
  }

  std::optional<int> try_pop() {
    const std::lock_guard lock(mutex_);
    if (jobs_.empty()) {
      return std::nullopt;
    }
    const int job = jobs_.top();
    jobs_.pop();
    return job;
  }

  // Wrong on purpose: a shared stack should not offer these three.
  bool empty() const {
    const std::lock_guard lock(mutex_);
    return jobs_.empty();
  }
  int top() const {
    const std::lock_guard lock(mutex_);
    return jobs_.top();
  }
  void pop() {
    const std::lock_guard lock(mutex_);
    jobs_.pop();
  }

 private:
  mutable std::mutex mutex_;
  std::stack<int> jobs_;
};
// endregion

// Wrong on purpose, although each of the calls takes the lock.
std::optional<int> three_calls(Stack& stack) {
  if (stack.empty()) {
    return std::nullopt;
  }
  const int job = stack.top();
  run(job);
  stack.pop();
  return job;
}

std::optional<int> one_call(Stack& stack) {
  const std::optional<int> job = stack.try_pop();
  if (job) {
    run(*job);
  }
  return job;
}

// region: Timing: each thread adds a new job, and then takes one
struct alignas(128) Diary {
  std::vector<int> jobs;
};

template <std::optional<int> (*kTake)(Stack&)>
void time_taking(benchmark::State& state) {
  alignas(128) static Stack stack;
  static std::array<Diary, hotloop::kMaxThreads> diaries;
  std::vector<int>& taken = diaries[state.thread_index()].jobs;
  taken.clear();
  int next_job = state.thread_index();

  for (auto _ : state) {
    for (int i = 0; i < kJobs; ++i) {
      // Pushing first keeps top() from ever meeting an empty stack.
      stack.push(next_job);
      next_job += state.threads();
      taken.push_back(kTake(stack).value());
    }
  }

  state.SetItemsProcessed(state.iterations() * kJobs);
  if (state.thread_index() == 0) {
    std::vector<int> runs(taken.size() * state.threads());
    int all_runs = 0;
    for (int thread = 0; thread < state.threads(); ++thread) {
      for (const int job : diaries[thread].jobs) {
        ++runs[job];
        ++all_runs;
      }
    }
    state.counters["lost_percent"] =
        100.0 * std::ranges::count(runs, 0) / runs.size();
    // Losses are the point, so this checks only what both get right.
    hotloop::check(state, std::array{all_runs / state.threads(),
                                     int{stack.empty()}});
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_taking<three_calls>)
    ->Name("three calls")
    ->Apply(sweep);
BENCHMARK(time_taking<one_call>)->Name("one call")->Apply(sweep);
// endregion
