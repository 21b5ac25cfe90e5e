// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>

constexpr int kEvents = 1000;
// endregion

using Counter = std::atomic<std::uint64_t>;

// Aligned, so that byte 0 is the start of a cache line.
alignas(4096) Counter block[4096 / sizeof(Counter)];

// Where thread 0's counter is, in bytes from the start.
constexpr int kFirstByte = 0;

void count(benchmark::State& state) {
  const int spacing = state.range(0);
  const int byte = kFirstByte + spacing * state.thread_index();
  Counter& mine = block[byte / sizeof(Counter)];
  mine = 0;

  for (auto _ : state) {
    for (int i = 0; i < kEvents; ++i) {
      ++mine;
    }
  }
  state.SetItemsProcessed(state.iterations() * kEvents);
  hotloop::check(state, mine.load());
}

// region: Timing: two threads, 8 to 512 bytes apart
BENCHMARK(count)
    ->RangeMultiplier(2)
    ->Range(8, 512)
    ->Threads(2)
    ->UseRealTime();
// endregion
