// region: Set-up: the same locks again
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <time.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <thread>

// Reads until the lock looks free, and only then tries to take it.
// After kPatience looks it sleeps, unless that is 0.
template <int kPatience>
class Spinlock {
 public:
  void lock() {
    int looks = 0;
    while (taken_.load(std::memory_order_relaxed) ||
           taken_.exchange(true, std::memory_order_acquire)) {
      if (kPatience > 0 && ++looks == kPatience) {
        looks = 0;
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      }
    }
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> taken_{false};
};

using ReadFirst = Spinlock<0>;
using BackOff = Spinlock<8>;

constexpr int kEvents = 20;
// endregion

// For how long this thread has had a core. It stops during sleep.
double cpu_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

template <class Lock>
struct Locked {
  Lock lock;
  std::uint64_t value = 0;

  void increment() {
    const std::lock_guard guard(lock);
    ++value;
  }
};

struct Atomic {
  std::atomic<std::uint64_t> value{0};

  void increment() { value.fetch_add(1); }
};

// region: Timing: elapsed time, and the CPU time of all threads
template <class Counter>
void count(benchmark::State& state) {
  alignas(128) static Counter counter;
  if (state.thread_index() == 0) {
    counter.value = 0;
  }

  // Read inside the loop, to leave out the waits at its two ends.
  double started = 0;
  double used = 0;
  benchmark::IterationCount done = 0;
  for (auto _ : state) {
    if (done == 0) {
      started = cpu_ns();
    }
    for (int i = 0; i < kEvents; ++i) {
      counter.increment();
    }
    if (++done == state.max_iterations) {
      used = cpu_ns() - started;
    }
  }

  state.SetItemsProcessed(state.iterations() * kEvents);
  state.counters["cpu_ns"] = benchmark::Counter(
      used / kEvents, benchmark::Counter::kAvgIterations);
  if (state.thread_index() == 0) {
    hotloop::check(state, counter.value / state.threads());
  }
}

void sweep(benchmark::Benchmark* variant) {
  const int most =
      std::min(2 * hotloop::cores(), hotloop::kMaxThreads);
  variant->ThreadRange(1, most)->UseRealTime();
}

BENCHMARK(count<Locked<std::mutex>>)->Name("mutex")->Apply(sweep);
BENCHMARK(count<Locked<ReadFirst>>)->Name("read first")->Apply(sweep);
BENCHMARK(count<Locked<BackOff>>)->Name("back off")->Apply(sweep);
BENCHMARK(count<Atomic>)->Name("fetch_add")->Apply(sweep);
// endregion
