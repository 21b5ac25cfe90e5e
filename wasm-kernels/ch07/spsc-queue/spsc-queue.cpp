// region: Set-up: the same ring behind a mutex
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>

using enum std::memory_order;

// A power of two, so that the counts may wrap round.
constexpr std::size_t kSlots = 256;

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
  std::mutex lock_;
  PlainQueue<T> queue_;
};
// endregion

// One thread may push, and one other thread may pop.
template <class T>
class Ring {
 public:
  bool try_push(const T& item) {
    const std::size_t pushed = pushed_.load(relaxed);
    if (pushed - popped_.load(acquire) == kSlots) {
      return false;
    }
    slots_[pushed % kSlots] = item;
    pushed_.store(pushed + 1, release);  // The slot is filled.
    return true;
  }

  bool try_pop(T& item) {
    const std::size_t popped = popped_.load(relaxed);
    if (popped == pushed_.load(acquire)) {
      return false;
    }
    item = slots_[popped % kSlots];
    popped_.store(popped + 1, release);  // The slot is free again.
    return true;
  }

 private:
  alignas(128) std::atomic<std::size_t> pushed_{0};
  alignas(128) std::atomic<std::size_t> popped_{0};
  alignas(128) std::array<T, kSlots> slots_;
};

// region: Timing: a producer and a consumer, with three record sizes
constexpr int kRecords = 256;

template <template <class> class Queue, int kBytes>
void hand_over(benchmark::State& state) {
  using Record = std::array<std::uint32_t, kBytes / 4>;
  alignas(128) static Queue<Record> queue;
  const bool is_producer = state.thread_index() == 0;
  Record record{};
  std::uint64_t hash = 0;

  for (auto _ : state) {
    for (int i = 0; i < kRecords; ++i) {
      if (is_producer) {
        record.back() = ++record.front();
        while (!queue.try_push(record)) {
          std::this_thread::yield();
        }
      } else {
        while (!queue.try_pop(record)) {
          std::this_thread::yield();
        }
        benchmark::DoNotOptimize(record);
        hash = hash * 31 + record.front() + record.back();
      }
    }
  }

  // Only records that arrived count, and their order is checked.
  if (!is_producer) {
    state.SetItemsProcessed(state.iterations() * kRecords);
    hotloop::check(state, hash);
  }
}

template <template <class> class Queue>
void time_queue(benchmark::State& state) {
  switch (state.range(0)) {
    case 8:
      return hand_over<Queue, 8>(state);
    case 256:
      return hand_over<Queue, 256>(state);
    default:
      return hand_over<Queue, 4096>(state);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->Arg(8)->Arg(256)->Arg(4096)->Threads(2)->UseRealTime();
}

BENCHMARK(time_queue<LockedQueue>)->Name("mutex")->Apply(sweep);
BENCHMARK(time_queue<Ring>)->Name("ring")->Apply(sweep);
// endregion
