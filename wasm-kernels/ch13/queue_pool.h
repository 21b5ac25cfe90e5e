#pragma once

#include <hotloop_timeline.h>

#include <algorithm>
#include <condition_variable>
#include <cstddef>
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
