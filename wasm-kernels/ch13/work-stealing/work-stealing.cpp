// region: Set-up: QueuePool, Team and work()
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
#include <list>
#include <mutex>
#include <optional>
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

// Threads that all run the same job, and sleep between jobs.
class Team {
 public:
  explicit Team(int workers) {
    for (int me = 0; me < std::max(workers, 1); ++me) {
      workers_.emplace_back([this, me] { serve(me); });
    }
  }

  ~Team() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& worker : workers_) {
      worker.join();
    }
  }

  // Each worker calls job(its number). Returns when all have.
  // One run at a time: a job must not call run(), nor throw.
  void run(const std::function<void(int)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    busy_ = workers_.size();
    ++jobs_posted_;
    posted_.notify_all();
    finished_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  void serve(int me) {
    hotloop::name_thread("worker");
    for (std::uint64_t done = 0; wait_for_job(done); ++done) {
      (*job_)(me);
      const std::lock_guard lock(mutex_);
      if (--busy_ == 0) {
        finished_.notify_one();
      }
    }
  }

  bool wait_for_job(std::uint64_t done) {
    const hotloop::Zone zone("no task", hotloop::kWaiting);
    std::unique_lock lock(mutex_);
    posted_.wait(lock,
                 [&] { return jobs_posted_ > done || closing_; });
    return !closing_;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const std::function<void(int)>* job_ = nullptr;
  std::uint64_t jobs_posted_ = 0;
  std::size_t busy_ = 0;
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

int task_steps = 0;
std::vector<std::uint64_t> results;

// Aligned, so that one atomic instruction can read or write it.
struct alignas(8) Range {
  int first;
  int last;
};
// endregion

// region: Deque and StealingPool
// The deque of Chase and Lev (2005). Only its owner may push and
// pop, at the bottom. Any thread may steal, from the top. Every
// atomic operation here is sequentially consistent.
template <class Task>
class Deque {
  static_assert(std::atomic<Task>::is_always_lock_free,
                "For a larger task, store a pointer to it");

 public:
  Deque() { ring_ = &rings_.emplace_back(16); }

  void push(Task task) {
    const std::int64_t bottom = bottom_.load();
    if (bottom - top_.load() == std::ssize(*ring_.load())) {
      grow();
    }
    slot(bottom).store(task);
    bottom_.store(bottom + 1);
  }

  std::optional<Task> pop() {
    const std::int64_t last = bottom_.load() - 1;
    bottom_.store(last);  // Claim it first, and only then look.
    std::int64_t top = top_.load();
    if (top < last) {
      return slot(last).load();  // No thief can get this far.
    }
    // There is one task or none. For one, race the thieves.
    const bool won =
        top == last && top_.compare_exchange_strong(top, top + 1);
    bottom_.store(last + 1);
    return won ? std::optional(slot(last).load()) : std::nullopt;
  }

  // Gives nothing if there is no task, or if another got it first.
  std::optional<Task> steal() {
    std::int64_t top = top_.load();
    if (top >= bottom_.load()) {
      return std::nullopt;
    }
    const Task task = slot(top).load();
    const bool won = top_.compare_exchange_strong(top, top + 1);
    return won ? std::optional(task) : std::nullopt;
  }

  bool looks_empty() const { return top_.load() >= bottom_.load(); }

 private:
  using Ring = std::vector<std::atomic<Task>>;

  static std::atomic<Task>& at(Ring& ring, std::int64_t index) {
    return ring[index & (std::ssize(ring) - 1)];
  }

  std::atomic<Task>& slot(std::int64_t index) {
    return at(*ring_.load(), index);
  }

  // The old ring is kept, since a thief may still be reading it.
  void grow() {
    Ring& larger = rings_.emplace_back(2 * ring_.load()->size());
    for (std::int64_t i = top_.load(); i < bottom_.load(); ++i) {
      at(larger, i).store(slot(i).load());
    }
    ring_.store(&larger);
  }

  alignas(128) std::atomic<std::int64_t> top_ = 0;
  alignas(128) std::atomic<std::int64_t> bottom_ = 0;
  std::atomic<Ring*> ring_ = nullptr;
  std::list<Ring> rings_;
};

// Each worker has a deque, and steals when its own is empty.
template <class Task>
class StealingPool {
 public:
  // Does one task, and may push more onto its worker's own deque.
  using Job = std::function<void(Task, Deque<Task>&)>;

  explicit StealingPool(int workers)
      : deques_(std::max(workers, 1)), team_(workers) {}

  // Gives each worker a band of `tasks`, and returns when they and
  // all that they push are done. One run at a time: a job must not
  // call run(), nor throw.
  void run(const std::vector<Task>& tasks, const Job& job) {
    const std::uint64_t workers = deques_.size();
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      deques_[i * workers / tasks.size()].push(tasks[i]);
    }
    active_ = workers;
    team_.run([&](int me) { serve(me, job); });
  }

  std::uint64_t steals() const { return steals_; }

 private:
  void serve(int me, const Job& job) {
    Deque<Task>& mine = deques_[me];
    hotloop::Random random(me);
    std::optional<Task> task = mine.pop();
    while (task || (task = find_task(random))) {
      job(*task, mine);
      task = mine.pop();
    }
  }

  // Whoever has a task, in hand or in its deque, counts as active.
  // So when nobody is active, the run is over.
  std::optional<Task> find_task(hotloop::Random& random) {
    const hotloop::Zone zone("stealing", hotloop::kWaiting);
    --active_;
    while (active_ > 0) {
      Deque<Task>& victim = deques_[random.below(deques_.size())];
      if (!victim.looks_empty()) {
        ++active_;
        if (const std::optional<Task> task = victim.steal()) {
          ++steals_;
          return task;
        }
        --active_;
      }
      std::this_thread::yield();
    }
    return std::nullopt;
  }

  std::vector<Deque<Task>> deques_;
  std::atomic<std::size_t> active_ = 0;
  std::atomic<std::uint64_t> steals_ = 0;
  Team team_;
};
// endregion

// As in quicksort, only the work reveals where the range divides.
void visit(int first, int last, auto spawn) {
  const std::uint64_t value = work(first + last, task_steps);
  const int pivot = first + value % (last - first);
  results[pivot] += value;
  if (first < pivot) {
    spawn(first, pivot);
  }
  if (pivot + 1 < last) {
    spawn(pivot + 1, last);
  }
}

void recurse(int first, int last) {
  visit(first, last, recurse);
}

void submit(QueuePool& pool, int first, int last) {
  pool.submit([&pool, first, last] {
    visit(first, last, [&](int a, int b) { submit(pool, a, b); });
  });
}

void on_a_deque(Range range, Deque<Range>& mine) {
  visit(range.first, range.last,
        [&](int a, int b) { mine.push({a, b}); });
}

// region: Timing: one job, as a tree of 32,000 tasks or of fewer
void time_tree(benchmark::State& state, auto walk) {
  constexpr int kJobSteps = 960'000;
  task_steps = static_cast<int>(state.range(0));
  const int tasks = kJobSteps / task_steps;
  results.assign(tasks, 0);
  for (auto _ : state) {
    walk(tasks);
    benchmark::DoNotOptimize(results.data());
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, results);
}

void recursion(benchmark::State& state) {
  time_tree(state, [](int tasks) { recurse(0, tasks); });
}

void shared_queue(benchmark::State& state) {
  QueuePool pool(hotloop::cores());
  time_tree(state, [&](int tasks) {
    submit(pool, 0, tasks);
    pool.wait();
  });
}

void stealing(benchmark::State& state) {
  StealingPool<Range> pool(hotloop::cores());
  time_tree(state, [&](int tasks) {
    pool.run({Range{0, tasks}}, on_a_deque);
  });
  state.counters["stolen_percent"] =
      100.0 * pool.steals() / state.iterations() / results.size();
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 300, 3000}})->UseRealTime();
}

BENCHMARK(recursion)->Apply(sweep);
BENCHMARK(shared_queue)->Name("shared queue")->Apply(sweep);
BENCHMARK(stealing)->Apply(sweep);
// endregion
