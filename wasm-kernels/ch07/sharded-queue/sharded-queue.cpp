// region: Set-up: PlainQueue, and the same behind a spinlock
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

using enum std::memory_order;

// A power of two, so that the counts may wrap round.
constexpr std::size_t kSlots = 256;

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

// A ring for one thread at a time.
template <class T>
class PlainQueue {
 public:
  bool try_push(const T& item) {
    if (pushed_ - popped_ == kSlots) {
      return false;
    }
    slots_[pushed_++ % kSlots] = item;
    return true;
  }
  bool try_pop(T& item) {
    if (pushed_ == popped_) {
      return false;
    }
    item = slots_[popped_++ % kSlots];
    return true;
  }

 private:
  std::size_t pushed_ = 0;
  std::size_t popped_ = 0;
  std::array<T, kSlots> slots_;
};

template <class T>
class LockedQueue {
 public:
  bool try_push(const T& item) {
    const std::lock_guard guard(lock_);
    return queue_.try_push(item);
  }
  bool try_pop(T& item) {
    const std::lock_guard guard(lock_);
    return queue_.try_pop(item);
  }

 private:
  Spinlock lock_;
  PlainQueue<T> queue_;
};
// endregion

// region: TicketRing, for any number of producers and consumers
// The design is Dmitry Vyukov's bounded queue. A call also fails if
// another thread has not yet finished with the slot that it needs.
template <class T>
class TicketRing {
 public:
  TicketRing() {
    for (std::size_t ticket = 0; ticket < kSlots; ++ticket) {
      slots_[ticket].turn.store(ticket, relaxed);
    }
  }

  bool try_push(const T& item) {
    for (;;) {
      std::size_t ticket = pushes_.load(relaxed);
      Slot& slot = slots_[ticket % kSlots];
      if (is_before(slot.turn.load(acquire), ticket)) {
        return false;  // It still holds an item from the last lap.
      }
      if (pushes_.compare_exchange_weak(ticket, ticket + 1,
                                        relaxed)) {
        slot.item = item;
        slot.turn.store(ticket + 1, release);
        return true;
      }
    }
  }

  bool try_pop(T& item) {
    for (;;) {
      std::size_t ticket = pops_.load(relaxed);
      Slot& slot = slots_[ticket % kSlots];
      if (is_before(slot.turn.load(acquire), ticket + 1)) {
        return false;  // It has not been filled yet.
      }
      if (pops_.compare_exchange_weak(ticket, ticket + 1, relaxed)) {
        item = slot.item;
        slot.turn.store(ticket + kSlots, release);
        return true;
      }
    }
  }

 private:
  struct alignas(128) Slot {
    std::atomic<std::size_t> turn;
    T item;
  };

  // Unlike <, this stays right when the numbers wrap round.
  static bool is_before(std::size_t a, std::size_t b) {
    return static_cast<std::ptrdiff_t>(a - b) < 0;
  }

  alignas(128) std::atomic<std::size_t> pushes_{0};
  alignas(128) std::atomic<std::size_t> pops_{0};
  std::array<Slot, kSlots> slots_;
};
// endregion

thread_local std::size_t home = 0;  // Where this thread looks first.

template <class T>
class ShardedQueue {
  // region: The shards, and try_push() and try_pop()
  struct alignas(128) Shard {
    std::atomic<PlainQueue<T>*> unclaimed{&queue};
    PlainQueue<T> queue;
  };
  std::vector<Shard> shards_ = std::vector<Shard>(hotloop::cores());

 public:
  bool try_push(const T& item) {
    return on_any([&](auto& queue) { return queue.try_push(item); });
  }
  // False means that it found nothing, not that nothing is there.
  bool try_pop(T& item) {
    return on_any([&](auto& queue) { return queue.try_pop(item); });
  }
  // endregion

 private:
  // Tries each shard in turn, and never waits for a busy one.
  bool on_any(auto operation) {
    const std::size_t first = home;
    for (std::size_t i = 0; i < shards_.size(); ++i) {
      Shard& shard = shards_[(first + i) % shards_.size()];
      if (auto* queue = shard.unclaimed.exchange(nullptr, acquire)) {
        const bool done = operation(*queue);
        shard.unclaimed.store(queue, release);
        if (done) {
          return true;
        }
      }
    }
    return false;
  }
};

// region: Timing: each thread pushes 8 records of 1 KiB, then pops 8
constexpr int kBurst = 8;
using Record = std::array<std::uint32_t, 256>;

template <class Queue>
void time_queue(benchmark::State& state) {
  alignas(128) static Queue queue;
  home = state.thread_index();
  Record record{};
  std::uint64_t sum = 0;

  for (auto _ : state) {
    for (int i = 0; i < kBurst; ++i) {
      record.front() = record.back() = i + 1;
      while (!queue.try_push(record)) {
        std::this_thread::yield();
      }
    }
    for (int i = 0; i < kBurst; ++i) {
      while (!queue.try_pop(record)) {
        std::this_thread::yield();
      }
      benchmark::DoNotOptimize(record);
      sum += record.front() * record.back();
    }
  }

  state.SetItemsProcessed(state.iterations() * kBurst);
  // As a double it is added up over the threads, whoever got what.
  hotloop::check(state, static_cast<double>(sum));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_queue<LockedQueue<Record>>)
    ->Name("spinlock")
    ->Apply(sweep);
BENCHMARK(time_queue<TicketRing<Record>>)
    ->Name("tickets")
    ->Apply(sweep);
BENCHMARK(time_queue<ShardedQueue<Record>>)
    ->Name("sharded")
    ->Apply(sweep);
// endregion
