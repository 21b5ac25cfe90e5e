// region: Set-up: Spinlock, NoLock and run()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

using enum std::memory_order;

constexpr int kBurst = 16;

// Sleeps after every eighth failed attempt, as in chapter 6.
void back_off(unsigned attempts) {
  if (attempts % 8 == 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

class Spinlock {
 public:
  void lock() {
    for (unsigned attempts = 1;
         taken_.load(relaxed) || taken_.exchange(true, acquire);
         ++attempts) {
      back_off(attempts);
    }
  }
  void unlock() { taken_.store(false, release); }

 private:
  std::atomic<bool> taken_{false};
};

// For a stack that only one thread uses.
struct NoLock {
  void lock() {}
  void unlock() {}
};

// A few nanoseconds of arithmetic for each step.
std::uint32_t run(int job, int steps) {
  std::uint64_t value = job;
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value % 65536;
}
// endregion

// The work that a thread does on each job that it has popped.
constexpr int kStepsPerJob = 0;

template <class Lock>
class Stack {
 public:
  void push(int job) {
    const std::lock_guard guard(lock_);
    jobs_.push_back(job);
  }
  std::optional<int> try_pop() {
    const std::lock_guard guard(lock_);
    if (jobs_.empty()) {
      return std::nullopt;
    }
    const int job = jobs_.back();
    jobs_.pop_back();
    return job;
  }

 private:
  Lock lock_;
  std::vector<int> jobs_;
};

// region: Timing: each thread pushes 16 jobs, then pops and runs 16
template <class Lock>
void time_stack(benchmark::State& state) {
  alignas(128) static Stack<Lock> stack;
  std::uint64_t sum = 0;
  for (auto _ : state) {
    for (int job = 0; job < kBurst; ++job) {
      stack.push(job);
    }
    // No thread pops more than it has pushed, so a job is there.
    for (int i = 0; i < kBurst; ++i) {
      sum += run(stack.try_pop().value(), kStepsPerJob);
    }
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * kBurst);
  // As a double it is added up over the threads, whoever got what.
  hotloop::check(state, static_cast<double>(sum));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_stack<std::mutex>)->Name("mutex")->Apply(sweep);
BENCHMARK(time_stack<Spinlock>)->Name("spinlock")->Apply(sweep);
BENCHMARK(time_stack<NoLock>)
    ->Name("no lock")
    ->Threads(1)
    ->UseRealTime();
// endregion
