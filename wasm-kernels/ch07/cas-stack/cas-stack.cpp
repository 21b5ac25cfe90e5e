// region: Set-up: back_off(), and the locked stack
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

using enum std::memory_order;

constexpr int kBurst = 16;
constexpr int kCapacity = kBurst * hotloop::kMaxThreads;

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

template <class Lock>
class Stack {
 public:
  void push(int job) {
    const std::lock_guard guard(lock_);
    jobs_.push_back(job);
  }
  std::optional<int> try_pop() {
    const std::lock_guard guard(lock_);
    if (jobs_.empty()) {
      return std::nullopt;
    }
    const int job = jobs_.back();
    jobs_.pop_back();
    return job;
  }

 private:
  Lock lock_;
  std::vector<int> jobs_;
};
// endregion

class CasStack {
 public:
  bool push(int job) {
    const std::optional<int> size = reserve(+1);
    if (size) {
      jobs_[*size] = job;
      top_.store({*size + 1, *size + 1}, release);
    }
    return size.has_value();
  }
  // region: try_pop(), its mirror image, and the data
  std::optional<int> try_pop() {
    const std::optional<int> size = reserve(-1);
    if (!size) {
      return std::nullopt;
    }
    const int job = jobs_[*size - 1];
    top_.store({*size - 1, *size - 1}, release);
    return job;
  }

 private:
  struct alignas(8) Top {
    std::int32_t reserved;
    std::int32_t completed;
  };
  static_assert(std::atomic<Top>::is_always_lock_free);

  std::atomic<Top> top_{Top{0, 0}};
  std::array<int, kCapacity> jobs_;
  // endregion

  // Returns the size before the change, unless it is out of bounds.
  std::optional<int> reserve(int change) {
    for (unsigned attempts = 1;; back_off(attempts++)) {
      Top seen = top_.load(relaxed);
      if (seen.reserved != seen.completed) {
        continue;  // Another thread is halfway through.
      }
      const Top wanted{seen.reserved + change, seen.completed};
      if (wanted.reserved < 0 || wanted.reserved > kCapacity) {
        return std::nullopt;
      }
      if (top_.compare_exchange_weak(seen, wanted, acquire)) {
        return seen.completed;
      }
    }
  }
};

// region: Timing: each thread pushes 16 jobs, then pops 16
template <class AnyStack>
void time_stack(benchmark::State& state) {
  alignas(128) static AnyStack stack;
  std::uint64_t sum = 0;
  for (auto _ : state) {
    for (int job = 0; job < kBurst; ++job) {
      stack.push(job);
    }
    // No thread pops more than it has pushed, so a job is there.
    for (int i = 0; i < kBurst; ++i) {
      sum += stack.try_pop().value();
    }
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * kBurst);
  // As a double it is added up over the threads, whoever got what.
  hotloop::check(state, static_cast<double>(sum));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_stack<Stack<Spinlock>>)
    ->Name("spinlock")
    ->Apply(sweep);
BENCHMARK(time_stack<CasStack>)->Name("CAS")->Apply(sweep);
BENCHMARK(time_stack<Stack<std::mutex>>)->Name("mutex")->Apply(sweep);
// endregion
