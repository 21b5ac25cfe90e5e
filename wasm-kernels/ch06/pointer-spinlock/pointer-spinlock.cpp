// region: Set-up: back_off(), and a spinlock with a flag
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>

constexpr int kEvents = 1000;

void back_off(unsigned looks) {
  if (looks % 8 == 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

class Spinlock {
 public:
  void lock() {
    for (unsigned looks = 1;; back_off(looks++)) {
      if (!taken_.load(std::memory_order_relaxed) &&
          !taken_.exchange(true, std::memory_order_acquire)) {
        return;
      }
    }
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> taken_{false};
};
// endregion

template <class T>
class Guarded {
  struct PutBack {
    std::atomic<T*>* hook;
    void operator()(T* key) const {
      hook->store(key, std::memory_order_release);
    }
  };

 public:
  // The lock is held for as long as the result lives.
  [[nodiscard]] std::unique_ptr<T, PutBack> lock() {
    for (unsigned looks = 1;; back_off(looks++)) {
      if (hook_.load(std::memory_order_relaxed) != nullptr) {
        T* key = hook_.exchange(nullptr, std::memory_order_acquire);
        if (key != nullptr) {
          return {key, PutBack{&hook_}};
        }
      }
    }
  }

 private:
  T data_{};
  std::atomic<T*> hook_{&data_};  // Null while a thread has it.
};

struct WithPointer {
  Guarded<std::uint64_t> value;

  std::uint64_t add(std::uint64_t amount) {
    return *value.lock() += amount;
  }
};

// region: Timing: against a flag spinlock and an atomic addition
struct WithFlag {
  std::uint64_t value = 0;
  Spinlock lock;

  std::uint64_t add(std::uint64_t amount) {
    const std::lock_guard guard(lock);
    return value += amount;
  }
};

struct WithAdd {
  std::atomic<std::uint64_t> value{0};

  std::uint64_t add(std::uint64_t amount) { return value += amount; }
};

template <class Counter>
void count(benchmark::State& state) {
  alignas(128) static Counter counter;
  const std::uint64_t before = counter.add(0);
  for (auto _ : state) {
    for (int i = 0; i < kEvents; ++i) {
      counter.add(1);
    }
  }
  state.SetItemsProcessed(state.iterations() * kEvents);
  hotloop::check(state, (counter.add(0) - before) / state.threads());
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(count<WithFlag>)->Name("flag lock")->Apply(sweep);
BENCHMARK(count<WithPointer>)->Name("pointer lock")->Apply(sweep);
BENCHMARK(count<WithAdd>)->Name("fetch_add")->Apply(sweep);
// endregion
