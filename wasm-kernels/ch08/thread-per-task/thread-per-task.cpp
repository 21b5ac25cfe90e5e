// region: Set-up: a thread pool, and work()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

// Threads that are started once, and sleep between jobs.
class Pool {
 public:
  // The thread that calls run() counts as one of `threads`.
  explicit Pool(int threads) {
    for (int helper = 1; helper < threads; ++helper) {
      helpers_.emplace_back([this] { help(); });
    }
  }

  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& helper : helpers_) {
      helper.join();
    }
  }

  // Calls job(0) to job(pieces - 1), and returns when all have.
  // One run at a time: a job must not call run(), nor throw.
  void run(int pieces, const std::function<void(int)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    untaken_ = unfinished_ = pieces;
    posted_.notify_all();
    take_pieces(lock);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void take_pieces(std::unique_lock<std::mutex>& lock) noexcept {
    while (untaken_ > 0) {
      const int piece = --untaken_;
      lock.unlock();
      (*job_)(piece);
      lock.lock();
      if (--unfinished_ == 0) {
        finished_.notify_one();
      }
    }
  }

  void help() {
    std::unique_lock lock(mutex_);
    do {
      take_pieces(lock);
      posted_.wait(lock, [this] { return untaken_ > 0 || closing_; });
    } while (!closing_);
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const std::function<void(int)>* job_ = nullptr;
  int untaken_ = 0;
  int unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::thread> helpers_;
};

Pool& pool() {
  static Pool instance(hotloop::cores());
  return instance;
}

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}
// endregion

constexpr int kTasks = 8;
using Results = std::array<std::uint64_t, kTasks>;

void in_a_loop(Results& results, int steps) {
  for (int task = 0; task < kTasks; ++task) {
    results[task] = work(task, steps);
  }
}

void with_async(Results& results, int steps) {
  std::vector<std::future<void>> futures;
  for (int task = 0; task < kTasks; ++task) {
    const auto job = [&results, task, steps] {
      results[task] = work(task, steps);
    };
    futures.push_back(std::async(std::launch::async, job));
  }
  for (std::future<void>& future : futures) {
    future.get();
  }
}

// The pool has a thread for each core, and they already exist.
void on_the_pool(Results& results, int steps) {
  const auto job = [&](int task) {
    results[task] = work(task, steps);
  };
  pool().run(kTasks, job);
}

// region: Timing: from tiny tasks to ones of nearly a millisecond
template <auto run_tasks>
void time_tasks(benchmark::State& state) {
  Results results{};
  for (auto _ : state) {
    run_tasks(results, static_cast<int>(state.range(0)));
    benchmark::DoNotOptimize(results);
  }
  state.SetItemsProcessed(state.iterations() * kTasks);
  hotloop::check(state, results);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000, 300'000}})->UseRealTime();
}

BENCHMARK(time_tasks<in_a_loop>)->Name("loop")->Apply(sweep);
BENCHMARK(time_tasks<with_async>)->Name("async")->Apply(sweep);
BENCHMARK(time_tasks<on_the_pool>)->Name("pool")->Apply(sweep);
// endregion
