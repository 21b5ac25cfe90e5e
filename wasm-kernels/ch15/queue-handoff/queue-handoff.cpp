// region: Set-up: a queue with a mutex, and a ring with none
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>

// A power of two, so that the counts may wrap round.
constexpr std::size_t kSlots = 256;

// How often this thread has waited on a condition variable.
thread_local std::int64_t sleeps = 0;

// Both queues hold up to `capacity` items, which is at most kSlots.
class LockedQueue {
 public:
  void push(std::uint32_t item, std::size_t capacity) {
    std::unique_lock lock(mutex_);
    for (; pushed_ - popped_ == capacity; ++sleeps) {
      has_room_.wait(lock);
    }
    slots_[pushed_++ % kSlots] = item;
    lock.unlock();
    has_item_.notify_one();
  }

  std::uint32_t pop() {
    std::unique_lock lock(mutex_);
    for (; pushed_ == popped_; ++sleeps) {
      has_item_.wait(lock);
    }
    const std::uint32_t item = slots_[popped_++ % kSlots];
    lock.unlock();
    has_room_.notify_one();
    return item;
  }

 private:
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_item_;
  std::size_t pushed_ = 0;
  std::size_t popped_ = 0;
  std::array<std::uint32_t, kSlots> slots_;
};

// For one producer and one consumer. The counts are sequentially
// consistent, which Hybrid relies on.
template <class Waiter>
class Ring {
 public:
  void push(std::uint32_t item, std::size_t capacity) {
    const std::size_t pushed = pushed_;
    producer_.wait([&] { return pushed - popped_ < capacity; });
    slots_[pushed % kSlots] = item;
    pushed_ = pushed + 1;
    consumer_.wake();
  }

  std::uint32_t pop() {
    const std::size_t popped = popped_;
    consumer_.wait([&] { return pushed_ != popped; });
    const std::uint32_t item = slots_[popped % kSlots];
    popped_ = popped + 1;
    producer_.wake();
    return item;
  }

 private:
  alignas(128) std::atomic<std::size_t> pushed_{0};
  alignas(128) std::atomic<std::size_t> popped_{0};
  alignas(128) Waiter producer_;
  alignas(128) Waiter consumer_;
  alignas(128) std::array<std::uint32_t, kSlots> slots_;
};
// endregion

// One thread calls wait(). Another makes `ready` true, then wake().
struct Spin {
  void wait(auto ready) {
    while (!ready()) {
    }
  }
  void wake() {}
};

struct Hybrid {
  static constexpr int kLooks = 100'000;
  std::atomic<bool> asleep{false};
  std::mutex mutex;
  std::condition_variable bell;

  void wait(auto ready) {
    for (int look = 0; look <= kLooks; ++look) {
      if (ready()) {
        return;
      }
    }
    std::unique_lock lock(mutex);
    for (asleep = true; !ready(); asleep = true) {  // Flag first.
      ++sleeps;
      bell.wait(lock);
    }
    asleep = false;
  }

  void wake() {
    if (asleep && asleep.exchange(false)) {
      const std::lock_guard lock(mutex);
      bell.notify_one();
    }
  }
};

// region: Timing: a producer and a consumer with nothing else to do
constexpr std::uint32_t kItems = 64;

template <class Queue>
void hand_over(benchmark::State& state) {
  alignas(128) static Queue queue;
  const auto capacity = static_cast<std::size_t>(state.range(0));
  const bool is_producer = state.thread_index() == 0;
  std::uint64_t hash = 0;
  sleeps = 0;

  for (auto _ : state) {
    for (std::uint32_t item = 0; item < kItems; ++item) {
      if (is_producer) {
        queue.push(item, capacity);
      } else {
        hash = hash * 31 + queue.pop();
      }
    }
  }

  const std::int64_t items = state.iterations() * kItems;
  state.counters["sleeps"] = 1.0 * sleeps / items;
  // Only items that arrived count, and their order is checked.
  if (!is_producer) {
    state.SetItemsProcessed(items);
    hotloop::check(state, hash);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 4, 32, kSlots}});
  variant->Threads(2)->UseRealTime();
}

BENCHMARK(hand_over<LockedQueue>)->Name("sleep")->Apply(sweep);
BENCHMARK(hand_over<Ring<Spin>>)->Name("spin")->Apply(sweep);
BENCHMARK(hand_over<Ring<Hybrid>>)->Name("hybrid")->Apply(sweep);
// endregion
