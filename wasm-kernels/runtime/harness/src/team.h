#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace hotloop::harness {

// Threads that are kept between samples, so that no sample pays for starting one.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  // Calls job(0) on this thread and job(1) to job(threads - 1) on others, and waits for them all.
  void run(int threads, const std::function<void(int)>& job);

 private:
  struct Member {
    std::condition_variable called;
    const std::function<void(int)>* job = nullptr;
    std::thread thread;
  };

  void work(Member& member, int index);

  std::mutex mutex_;
  std::condition_variable all_done_;
  std::deque<Member> members_;
  int busy_ = 0;
  bool leaving_ = false;
};

}  // namespace hotloop::harness
