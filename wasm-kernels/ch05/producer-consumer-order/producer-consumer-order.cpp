// region: Set-up: the slots, and a count behind a mutex
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

using enum std::memory_order;

constexpr int kMessages = 16384;
alignas(128) std::uint32_t slots[kMessages];

struct LockedCount {
  void set(int count) {
    const std::lock_guard lock(mutex);
    value = count;
  }
  int get() {
    const std::lock_guard lock(mutex);
    return value;
  }
  std::mutex mutex;
  int value = 0;
};
// endregion

template <std::memory_order kStore, std::memory_order kLoad>
struct AtomicCount {
  void set(int count) { value.store(count, kStore); }
  int get() { return value.load(kLoad); }
  std::atomic<int> value = 0;
};
using DefaultCount = AtomicCount<seq_cst, seq_cst>;
using WeakerCount = AtomicCount<release, acquire>;

// The producer runs this. The slots are ordinary integers.
void send_all(auto& ready, std::uint32_t first) {
  for (int i = 0; i < kMessages; ++i) {
    slots[i] = first + i;
    ready.set(i + 1);
  }
}

// The consumer runs this at the same time.
std::uint64_t receive_all(auto& ready) {
  std::uint64_t sum = 0;
  for (int next = 0; next < kMessages;) {
    const int filled = ready.get();
    if (next == filled) {
      std::this_thread::yield();
    }
    for (; next < filled; ++next) {
      sum += slots[next];
    }
  }
  return sum;
}

// region: Timing: a producer and a consumer, with each kind of count
template <class Count>
void time_hand_off(benchmark::State& state) {
  alignas(128) static Count ready;
  // Holds the producer back until the slots may be used again.
  alignas(128) static std::atomic<std::uint32_t> rounds_read;
  const bool is_producer = state.thread_index() == 0;
  if (is_producer) {
    rounds_read = 0;
  }
  std::uint32_t round = 0;
  std::uint64_t sum = 0;
  for (auto _ : state) {
    // Each round's messages differ, so a stale one spoils the sum.
    ++round;
    if (is_producer) {
      send_all(ready, round * kMessages);
      while (rounds_read != round) {
        std::this_thread::yield();
      }
    } else {
      sum += receive_all(ready);
      ready.set(0);
      rounds_read = round;
    }
  }
  if (!is_producer) {
    state.SetItemsProcessed(state.iterations() * kMessages);
    hotloop::check(state, sum);
  }
}

BENCHMARK(time_hand_off<LockedCount>)
    ->Name("mutex")
    ->Threads(2)
    ->UseRealTime();
BENCHMARK(time_hand_off<DefaultCount>)
    ->Name("seq_cst")
    ->Threads(2)
    ->UseRealTime();
BENCHMARK(time_hand_off<WeakerCount>)
    ->Name("weaker")
    ->Threads(2)
    ->UseRealTime();
// endregion
