#include "thread_pool.h"

#include <algorithm>

#include "benchmark/sysinfo.h"
#include "host.h"

namespace hotloop::harness {

ThreadPool::~ThreadPool() {
  stop_all();
}

void ThreadPool::stop_all() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  for (Worker& worker : workers_) {
    worker.has_job.notify_one();
    worker.thread.join();
  }
  workers_.clear();
  stopping_ = false;
}

void ThreadPool::run(int threads, const std::function<void(int)>& job) {
  // Idle workers count towards the target's limit, and this row may start threads of its own.
  const int idle = static_cast<int>(workers_.size()) - (threads - 1);
  if (idle > std::max(thread_limit() / 8, benchmark::CPUInfo::Get().num_cpus)) {
    stop_all();
  }
  while (static_cast<int>(workers_.size()) < threads - 1) {
    Worker& worker = workers_.emplace_back();
    try {
      worker.thread =
          std::thread(&ThreadPool::work, this, std::ref(worker), static_cast<int>(workers_.size()));
    } catch (const std::system_error&) {
      fail("threads", "The system refused to start " + std::to_string(threads) + " threads.");
    }
  }
  std::unique_lock lock(mutex_);
  busy_ = threads - 1;
  for (int i = 0; i < threads - 1; ++i) {
    workers_[i].job = &job;
    workers_[i].has_job.notify_one();
  }
  lock.unlock();
  job(0);
  lock.lock();
  all_done_.wait(lock, [this] { return busy_ == 0; });
}

void ThreadPool::work(Worker& worker, int index) {
  std::unique_lock lock(mutex_);
  for (;;) {
    worker.has_job.wait(lock, [&] { return worker.job != nullptr || stopping_; });
    if (stopping_) {
      return;
    }
    lock.unlock();
    (*worker.job)(index);
    lock.lock();
    worker.job = nullptr;
    if (--busy_ == 0) {
      all_done_.notify_one();
    }
  }
}

}  // namespace hotloop::harness
