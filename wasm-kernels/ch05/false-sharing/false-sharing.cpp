// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>

constexpr int kEvents = 1000;
// endregion

struct PackedCounter {
  std::atomic<std::uint64_t> events;
};

struct PaddedCounter {
  std::atomic<std::uint64_t> events;
  char padding[120];  // Never read and never written.
};

// Every thread runs this, each on a counter of its own.
template <class Counter>
void count(benchmark::State& state) {
  alignas(256) static Counter counters[hotloop::kMaxThreads];
  Counter& mine = counters[state.thread_index()];
  mine.events = 0;

  for (auto _ : state) {
    for (int i = 0; i < kEvents; ++i) {
      ++mine.events;
    }
  }
  state.SetItemsProcessed(state.iterations() * kEvents);
  hotloop::check(state, mine.events.load());
}

// region: Timing: both layouts, from one thread to all of your cores
BENCHMARK(count<PackedCounter>)
    ->Name("packed")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(count<PaddedCounter>)
    ->Name("padded")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
