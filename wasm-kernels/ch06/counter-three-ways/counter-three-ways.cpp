// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <mutex>

constexpr int kEvents = 1000;

// Each thread's own tally, so that keeping it shares nothing.
thread_local std::int64_t retries = 0;
// endregion

struct WithMutex {
  std::mutex mutex;
  std::uint64_t value = 0;

  void increment() {
    const std::lock_guard lock(mutex);
    ++value;
  }
};

struct WithCas {
  std::atomic<std::uint64_t> value{0};

  void increment() {
    std::uint64_t seen = value.load();
    // A failure puts the value that it found into `seen`.
    while (!value.compare_exchange_weak(seen, seen + 1)) {
      ++retries;
    }
  }
};

struct WithAdd {
  std::atomic<std::uint64_t> value{0};

  void increment() { value.fetch_add(1); }
};

// region: Timing: all threads increment one counter
template <class Counter>
void count(benchmark::State& state) {
  alignas(128) static Counter counter;
  if (state.thread_index() == 0) {
    counter.value = 0;
  }
  retries = 0;

  for (auto _ : state) {
    for (int i = 0; i < kEvents; ++i) {
      counter.increment();
    }
  }

  state.SetItemsProcessed(state.iterations() * kEvents);
  state.counters["retries"] = benchmark::Counter(
      1000.0 * retries / kEvents, benchmark::Counter::kAvgIterations);
  if (state.thread_index() == 0) {
    hotloop::check(state, counter.value / state.threads());
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(count<WithMutex>)->Name("mutex")->Apply(sweep);
BENCHMARK(count<WithCas>)->Name("CAS loop")->Apply(sweep);
BENCHMARK(count<WithAdd>)->Name("fetch_add")->Apply(sweep);
// endregion
