// region: Set-up: QueuePool, and run_task()
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <iterator>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

// Workers that take their tasks from one queue, under one lock.
// Outside this course, use std::mutex and std::condition_variable.
class QueuePool {
 public:
  // A task may submit others. It must not throw, nor call wait().
  using Task = std::function<void()>;

  // A worker takes up to `batch` tasks at a time.
  explicit QueuePool(int workers, int batch = 1)
      : batch_(std::max(batch, 1)) {
    for (int made = 0; made < std::max(workers, 1); ++made) {
      workers_.emplace_back([this] { serve(); });
    }
  }

  // Finishes every task first.
  ~QueuePool() {
    wait();
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& worker : workers_) {
      worker.join();
    }
  }

  void submit(Task task) {
    std::unique_lock lock(mutex_);
    queue_.push_back(std::move(task));
    ++unfinished_;
    const bool is_anyone_asleep = sleepers_ > 0;
    lock.unlock();
    if (is_anyone_asleep) {
      posted_.notify_one();
    }
  }

  void submit_all(std::vector<Task> tasks) {
    std::unique_lock lock(mutex_);
    std::move(tasks.begin(), tasks.end(), std::back_inserter(queue_));
    unfinished_ += tasks.size();
    lock.unlock();
    posted_.notify_all();
  }

  // Returns when no task is queued or running.
  void wait() {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void serve() {
    hotloop::name_thread("worker");
    std::vector<Task> mine;
    while (fetch(mine)) {
      for (Task& task : mine) {
        task();
      }
    }
  }

  // Reports the tasks in `mine` as done, and replaces them.
  bool fetch(std::vector<Task>& mine) {
    const std::size_t done = mine.size();
    mine.clear();
    std::unique_lock lock(mutex_);
    unfinished_ -= done;
    if (unfinished_ == 0) {
      finished_.notify_all();
    }
    while (queue_.empty() && !closing_) {
      const hotloop::Zone zone("no task", hotloop::kWaiting);
      ++sleepers_;
      posted_.wait(lock);
      --sleepers_;
    }
    while (!queue_.empty() && mine.size() < batch_) {
      mine.push_back(std::move(queue_.front()));
      queue_.pop_front();
    }
    return !mine.empty();
  }

  const std::size_t batch_;
  hotloop::Traced<std::mutex> mutex_{"queue"};
  std::condition_variable_any posted_;    // wakes workers
  std::condition_variable_any finished_;  // wakes callers of wait()
  std::deque<Task> queue_;
  std::size_t unfinished_ = 0;
  int sleepers_ = 0;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

const int kWorkers = hotloop::cores();
int task_steps = 0;
std::vector<std::uint64_t> results;

void run_task(int task) {
  const hotloop::Zone zone("task");
  results[task] += work(task, task_steps);
}
// endregion

void in_a_loop(QueuePool&, int tasks) {
  for (int task = 0; task < tasks; ++task) {
    run_task(task);
  }
}

// This runs on pools whose workers fetch 1, 6 or 64 at a time.
void through_the_queue(QueuePool& pool, int tasks) {
  std::vector<QueuePool::Task> all;
  all.reserve(tasks);
  for (int task = 0; task < tasks; ++task) {
    all.emplace_back([task] { run_task(task); });
  }
  pool.submit_all(std::move(all));
  pool.wait();
}

// Tasks that differ only by a number need no queue.
void from_a_counter(QueuePool& pool, int tasks) {
  std::atomic<int> next = 0;
  const auto take_tasks = [&next, tasks] {
    for (int task = next++; task < tasks; task = next++) {
      run_task(task);
    }
  };
  pool.submit_all(std::vector<QueuePool::Task>(kWorkers, take_tasks));
  pool.wait();
}

// region: Timing: one job, cut into 32,000 tasks or as few as 32
template <auto run_all, int kBatch = 1>
void time_job(benchmark::State& state) {
  constexpr int kJobSteps = 960'000;
  task_steps = static_cast<int>(state.range(0));
  const int tasks = kJobSteps / task_steps;
  results.assign(tasks, 0);
  QueuePool pool(kWorkers, kBatch);
  for (auto _ : state) {
    run_all(pool, tasks);
    benchmark::DoNotOptimize(results.data());
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, results);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000, 30'000}})->UseRealTime();
}

BENCHMARK(time_job<in_a_loop>)->Name("loop")->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 1>)
    ->Name("fetch 1")
    ->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 6>)
    ->Name("fetch 6")
    ->Apply(sweep);
BENCHMARK(time_job<through_the_queue, 64>)
    ->Name("fetch 64")
    ->Apply(sweep);
BENCHMARK(time_job<from_a_counter>)->Name("counter")->Apply(sweep);
// endregion
