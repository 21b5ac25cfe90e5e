#pragma once

#include <hotloop_timeline.h>

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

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
