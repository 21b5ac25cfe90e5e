// The thread pool that this chapter's labs share.
#pragma once

#include <hotloop.h>

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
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

// The pool of the whole program, with a thread for each core.
inline Pool& pool() {
  static Pool instance(hotloop::cores());
  return instance;
}

// One of `pieces` nearly equal parts of `all`.
template <class T>
std::span<T> part(std::span<T> all, int piece, int pieces) {
  const std::uint64_t size = all.size();
  const std::size_t first = size * piece / pieces;
  const std::size_t last = size * (piece + 1) / pieces;
  return all.subspan(first, last - first);
}
