#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace hotloop::harness {

// Threads that are kept between samples, so that no sample pays for starting one.
class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Calls job(0) on this thread and job(1) to job(threads - 1) on others, and waits for them all.
  void run(int threads, const std::function<void(int)>& job);

 private:
  struct Worker {
    std::condition_variable has_job;
    const std::function<void(int)>* job = nullptr;
    std::thread thread;
  };

  void stop_all();
  void work(Worker& worker, int index);

  std::mutex mutex_;
  std::condition_variable all_done_;
  std::deque<Worker> workers_;
  int busy_ = 0;
  bool stopping_ = false;
};

}  // namespace hotloop::harness
