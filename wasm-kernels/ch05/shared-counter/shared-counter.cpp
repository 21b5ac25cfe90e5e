// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <mutex>

constexpr int kViews = 1000;
// endregion

struct LockedCounter {
  void add() {
    const std::lock_guard lock(mutex);
    ++views;
  }
  std::mutex mutex;
  std::uint64_t views = 0;
};

struct AtomicCounter {
  void add() { ++views; }
  std::atomic<std::uint64_t> views = 0;
};

template <class Counter>
void count_views(benchmark::State& state, Counter& counter) {
  for (auto _ : state) {
    for (int i = 0; i < kViews; ++i) {
      counter.add();
    }
  }
  state.SetItemsProcessed(state.iterations() * kViews);
}

// region: Timing: one counter for all threads, or one for each
template <class Counter>
void one_for_all(benchmark::State& state) {
  alignas(128) static Counter counter;
  if (state.thread_index() == 0) {
    counter.views = 0;
  }
  count_views(state, counter);
  if (state.thread_index() == 0) {
    hotloop::check(state, static_cast<double>(counter.views));
  }
}

void one_each(benchmark::State& state) {
  AtomicCounter counter;  // On this thread's own stack.
  // The compiler must not find out that no other thread can see it.
  benchmark::DoNotOptimize(counter);
  count_views(state, counter);
  // Floating-point checks add up over the threads, to the total.
  hotloop::check(state, static_cast<double>(counter.views));
}

BENCHMARK(one_for_all<LockedCounter>)
    ->Name("mutex")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(one_for_all<AtomicCounter>)
    ->Name("atomic")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(one_each)
    ->Name("private_atomic")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
