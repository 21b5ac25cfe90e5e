// region: Set-up: work()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <cstdint>
#include <mutex>

// Does steps `first` to `last` of a job. Each is a few
// microseconds of arithmetic that touches no memory.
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

constexpr int kSteps = 200;

// A std::mutex, whose waits and holds the Timeline tab can show.
hotloop::Traced<std::mutex> mutex{"mutex"};

// Every thread does whole jobs of its own, one after another.
std::uint64_t job(int locked_percent) {
  const hotloop::Zone zone("job");
  const int locked = kSteps * locked_percent / 100;

  // Any number of threads can be here at once.
  std::uint64_t result = work(locked, kSteps);

  // Only one at a time can be here.
  const std::lock_guard lock(mutex);
  result += work(0, locked);
  return result;
}

// region: Timing: 0% to 75% locked, on one thread, two and more
void time_jobs(benchmark::State& state) {
  std::uint64_t total = 0;
  for (auto _ : state) {
    total += job(state.range(0));
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, total);
}

// Two threads, and up to eight where there are cores for them.
void thread_counts(benchmark::Benchmark* variant) {
  variant->Threads(1)->Threads(2);
  if (hotloop::cores() > 2) {
    variant->Threads(std::min(hotloop::cores(), 8));
  }
}

// Many jobs to a sample, so that the wait at the start, when the
// threads reach the lock together, hardly counts.
BENCHMARK(time_jobs)
    ->Name("job")
    ->ArgsProduct({{0, 25, 50, 75}})
    ->Apply(thread_counts)
    ->Iterations(12)
    ->UseRealTime();
// endregion
