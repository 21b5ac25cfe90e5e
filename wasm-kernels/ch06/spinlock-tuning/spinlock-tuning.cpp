// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;
using std::memory_order_acquire;
using std::memory_order_relaxed;
using std::memory_order_release;

constexpr int kEvents = 1000;
// endregion

struct Flag {
  std::atomic<bool> taken{false};

  bool looks_free() { return !taken.load(memory_order_relaxed); }
  bool grab() { return !taken.exchange(true, memory_order_acquire); }
  void unlock() { taken.store(false, memory_order_release); }
};

struct Exchange : Flag {
  void lock() {
    while (!grab()) {
    }
  }
};

struct ReadFirst : Flag {
  void lock() {
    while (!(looks_free() && grab())) {
    }
  }
};

struct BackOff : Flag {
  void lock() {
    for (unsigned looks = 1; !(looks_free() && grab()); ++looks) {
      if (looks % 8 == 0) {
        std::this_thread::sleep_for(50us);
      }
    }
  }
};

// region: Timing: all threads increment one counter under the lock
template <class Lock>
struct alignas(128) Counter {
  Lock lock;
  std::uint64_t value = 0;
  // A streak is a run of increments by one thread.
  std::uint64_t streaks = 0;
  int last_thread = -1;

  void increment(int thread) {
    const std::lock_guard guard(lock);
    ++value;
    streaks += thread != last_thread;
    last_thread = thread;
  }
};

template <class Lock>
void count(benchmark::State& state) {
  static Counter<Lock> counter;
  const int me = state.thread_index();
  if (me == 0) {
    counter.value = counter.streaks = 0;
    counter.last_thread = -1;
  }

  for (auto _ : state) {
    for (int i = 0; i < kEvents; ++i) {
      counter.increment(me);
    }
  }

  state.SetItemsProcessed(state.iterations() * kEvents);
  if (me == 0) {
    hotloop::check(state, counter.value / state.threads());
    if (state.threads() > 1) {
      state.counters["streak"] =
          static_cast<double>(counter.value) / counter.streaks;
    }
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(count<std::mutex>)->Name("mutex")->Apply(sweep);
BENCHMARK(count<Exchange>)->Name("exchange")->Apply(sweep);
BENCHMARK(count<ReadFirst>)->Name("read first")->Apply(sweep);
BENCHMARK(count<BackOff>)->Name("back off")->Apply(sweep);
// endregion
