// region: Set-up: the locked stack of the last lesson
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
// endregion

// Stands for the index of the top, which all threads must agree on.
alignas(128) std::atomic<int> top{0};

void one_add(int change) {
  top.fetch_add(change, acq_rel);
}

void one_cas(int change) {
  int seen = top.load(relaxed);
  while (!top.compare_exchange_weak(seen, seen + change, acq_rel)) {
  }
}

// Not a shared stack: each thread has a Model of its own. It only
// pays what a shared one would have to pay for its index.
template <void (*kSynchronise)(int)>
class Model {
 public:
  void push(int job) {
    kSynchronise(+1);
    mine_.push(job);
  }
  std::optional<int> try_pop() {
    kSynchronise(-1);
    return mine_.try_pop();
  }

 private:
  Stack<NoLock> mine_;
};

// region: Timing: each thread pushes 16 jobs, then pops 16
void push_and_pop(benchmark::State& state, auto& stack) {
  std::uint64_t sum = 0;
  for (auto _ : state) {
    for (int job = 0; job < kBurst; ++job) {
      stack.push(job);
    }
    // No thread pops more than it has pushed, so a job is there.
    for (int i = 0; i < kBurst; ++i) {
      sum += stack.try_pop().value();
    }
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * kBurst);
  // As a double it is added up over the threads, whoever got what.
  hotloop::check(state, static_cast<double>(sum));
}

void time_locked(benchmark::State& state) {
  alignas(128) static Stack<Spinlock> stack;
  push_and_pop(state, stack);
}

template <void (*kSynchronise)(int)>
void time_model(benchmark::State& state) {
  Model<kSynchronise> stack;
  push_and_pop(state, stack);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_locked)->Name("spinlock")->Apply(sweep);
BENCHMARK(time_model<one_add>)->Name("one add")->Apply(sweep);
BENCHMARK(time_model<one_cas>)->Name("one CAS")->Apply(sweep);
// endregion
