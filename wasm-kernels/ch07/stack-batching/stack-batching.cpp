// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>

constexpr int kJobs = 512;
// endregion

constexpr int kThreads = 2;

class BatchStack {
 public:
  void push(std::span<const int> batch) {
    const std::lock_guard lock(mutex_);
    jobs_.insert(jobs_.end(), batch.begin(), batch.end());
  }

  // Fills as much of `room` as it can, newest job first, and
  // returns the part that it filled.
  std::span<int> pop(std::span<int> room) {
    const std::lock_guard lock(mutex_);
    const std::size_t count = std::min(room.size(), jobs_.size());
    std::copy_n(jobs_.rbegin(), count, room.begin());
    jobs_.resize(jobs_.size() - count);
    return room.first(count);
  }

 private:
  std::mutex mutex_;
  std::vector<int> jobs_;
};

// region: Timing: each thread pushes 512 jobs and pops 512
void time_batches(benchmark::State& state) {
  alignas(128) static BatchStack stack;
  const auto batch = static_cast<std::size_t>(state.range(0));
  std::vector<int> jobs(kJobs);
  std::iota(jobs.begin(), jobs.end(), 0);
  std::vector<int> room(batch);
  std::uint64_t sum = 0;

  for (auto _ : state) {
    for (std::size_t at = 0; at < jobs.size(); at += batch) {
      stack.push(std::span(jobs).subspan(at, batch));
    }
    for (std::size_t at = 0; at < jobs.size(); at += batch) {
      for (const int job : stack.pop(room)) {
        sum += job;
      }
    }
    benchmark::DoNotOptimize(sum);
  }

  state.SetItemsProcessed(state.iterations() * kJobs);
  // As a double it is added up over the threads, whoever got what.
  hotloop::check(state, static_cast<double>(sum));
}

BENCHMARK(time_batches)
    ->Name("batches")
    ->RangeMultiplier(2)
    ->Range(1, kJobs)
    ->Threads(kThreads)
    ->UseRealTime();
// endregion
