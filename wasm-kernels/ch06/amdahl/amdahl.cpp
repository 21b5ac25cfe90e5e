// region: Set-up: work()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

// Does steps `first` to `last` of the job. Each is a few
// microseconds of arithmetic that touches no memory, so that
// nothing but the shape of the job limits the speed-up.
[[gnu::noinline]] std::uint64_t work(int first, int last) {
  std::uint64_t sum = 0;
  for (int step = first; step < last; ++step) {
    std::uint64_t value = step;
    for (int round = 0; round < 1000; ++round) {
      value = hotloop::mix(value + round);
    }
    benchmark::DoNotOptimize(value);
    sum += value;
  }
  return sum;
}
// endregion

constexpr int kSteps = 2000;

// A waiting thread that stays awake need not be woken.
constexpr bool kWaitersSleep = false;

// region: wait_for_all(), which returns when all have called it
// std::barrier does the same, but some versions wait by napping for
// ever longer, and this lab would measure their oversleeping.
void wait_for_all(int threads) {
  static const int cores = hotloop::cores();
  static std::mutex mutex;
  static std::condition_variable opened;
  static std::atomic<int> waiting = 0;
  static std::atomic<std::uint32_t> openings = 0;

  const auto is_open = [seen = openings.load()] {
    return openings != seen;
  };
  if (++waiting == threads) {
    waiting = 0;
    const std::lock_guard lock(mutex);
    ++openings;
    opened.notify_all();
  } else if (kWaitersSleep || threads > cores) {
    // With too few cores, another thread needs this one's.
    std::unique_lock lock(mutex);
    opened.wait(lock, is_open);
  } else {
    while (!is_open()) {
      std::this_thread::yield();
    }
  }
}
// endregion

// Every thread runs this. Together they do the job once.
std::uint64_t job(int me, int threads, int serial_percent) {
  const int serial = kSteps * serial_percent / 100;
  std::uint64_t result = 0;

  // The serial part: one thread works, and the others wait.
  if (me == 0) {
    result += work(0, serial);
  }
  wait_for_all(threads);

  // The parallel part: every thread takes an equal share.
  const int rest = kSteps - serial;
  const int first = serial + rest * me / threads;
  const int last = serial + rest * (me + 1) / threads;
  result += work(first, last);
  wait_for_all(threads);

  return result;
}

// region: Timing: four serial shares, up to twice your cores
void time_job(benchmark::State& state) {
  static std::uint64_t results[hotloop::kMaxThreads];
  const int me = state.thread_index();
  const int threads = state.threads();
  std::uint64_t total = 0;
  for (auto _ : state) {
    total += job(me, threads, state.range(0));
  }

  results[me] = total;
  wait_for_all(threads);
  if (me == 0) {
    for (int other = 1; other < threads; ++other) {
      total += results[other];
    }
    state.SetItemsProcessed(state.iterations());
    hotloop::check(state, total);
  }
}

BENCHMARK(time_job)
    ->Name("job")
    ->ArgsProduct({{0, 10, 25, 50}})
    ->ThreadRange(1, std::min(2 * hotloop::cores(),
                              hotloop::kMaxThreads))
    ->UseRealTime();
// endregion
