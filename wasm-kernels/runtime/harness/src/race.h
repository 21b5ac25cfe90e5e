#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace hotloop::harness {

// The start line and finish line of one sample. Thread 0 holds the stopwatch: it starts it just
// before it releases the others, and stops it when the last of them has finished. Adding up or
// taking the longest of each thread's own time would hide threads that took turns on one core.
class Race {
 public:
  explicit Race(int threads);

  // Every thread calls each of these once, in this order.
  void gather();
  void start(int thread_index);
  // Only thread 0 waits here, for the others.
  void finish(int thread_index);
  void leave(int thread_index);

  // Called before gather(), it makes every thread skip its loop.
  void call_off() { called_off_ = true; }
  bool called_off() const { return called_off_; }

  std::int64_t started_at() const { return started_at_; }
  std::int64_t wall_ns() const { return finished_at_ - started_at_; }

 private:
  void raise(std::atomic<int>& count);
  void await(const std::atomic<int>& count, int target, std::int64_t spin_ns);

  const int threads_;
  const std::int64_t spin_ns_;
  std::int64_t started_at_ = 0;
  std::int64_t finished_at_ = 0;
  std::atomic<bool> called_off_{false};

  std::atomic<int> arrived_{0};
  std::atomic<int> awake_{0};
  std::atomic<int> released_{0};
  std::atomic<int> finished_{0};
  std::atomic<int> stopped_{0};

  std::atomic<int> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace hotloop::harness
