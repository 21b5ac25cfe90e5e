// region: Set-up: work(), and the locks of the last lab
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <thread>

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  // Without this, the compiler may move a call into the lock.
  benchmark::DoNotOptimize(value);
  return value;
}

// Reads until the lock looks free, and only then tries to take it.
// After kPatience looks it sleeps, unless that is 0.
template <int kPatience>
class Spinlock {
 public:
  void lock() {
    int looks = 0;
    while (taken_.load(std::memory_order_relaxed) ||
           taken_.exchange(true, std::memory_order_acquire)) {
      if (kPatience > 0 && ++looks == kPatience) {
        looks = 0;
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      }
    }
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> taken_{false};
};

using ReadFirst = Spinlock<0>;
using BackOff = Spinlock<8>;
// endregion

// How much of a job is outside the lock, for each step inside it.
constexpr int kOutside = 2;

template <class Lock>
struct alignas(128) Shared {
  hotloop::Traced<Lock> lock{"lock"};  // For the Timeline tab.
  std::uint64_t total = 0;
};

// Both threads do one job after another. They vary in length, from
// half to one and a half times `steps`, as real ones would.
template <class Lock>
void job(Shared<Lock>& shared, hotloop::Random& random, int steps) {
  const hotloop::Zone zone("job");
  const int outside = steps / 2 + random.below(steps + 1);
  const int inside = steps / 2 + random.below(steps + 1);
  const std::uint64_t mine = work(random.next(), kOutside * outside);

  const std::lock_guard guard(shared.lock);
  shared.total += work(mine, inside);
}

// region: Timing: two threads, from short sections to long ones
template <class Lock>
void time_jobs(benchmark::State& state) {
  static Shared<Lock> shared;
  if (state.thread_index() == 0) {
    shared.total = 0;
  }
  hotloop::Random random(state.thread_index());
  for (auto _ : state) {
    job(shared, random, static_cast<int>(state.range(0)));
  }
  // Counted in steps, so that short and long jobs can be compared.
  state.SetItemsProcessed(state.iterations() * state.range(0) *
                          (kOutside + 1));
  if (state.thread_index() == 0) {
    hotloop::check(state, shared.total);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->RangeMultiplier(8)->Range(2, 32768);
  variant->Threads(2)->UseRealTime();
}

BENCHMARK(time_jobs<std::mutex>)->Name("mutex")->Apply(sweep);
BENCHMARK(time_jobs<ReadFirst>)->Name("read first")->Apply(sweep);
BENCHMARK(time_jobs<BackOff>)->Name("back off")->Apply(sweep);
// endregion
