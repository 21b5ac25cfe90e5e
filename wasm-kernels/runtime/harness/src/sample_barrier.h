#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace hotloop::harness {

// The start and finish barriers of one sample. Thread 0 reads the clock just before it releases the
// others, and again when the last of them has finished. The sum or the maximum of each thread's own
// time would hide threads that took turns on one core.
class SampleBarrier {
 public:
  explicit SampleBarrier(int threads);

  // Every thread calls each of these once, in this order.
  void arrive();
  void start(int thread_index);
  // Only thread 0 waits here, for the others.
  void finish(int thread_index);
  void leave(int thread_index);

  // Makes every thread skip its loop. It must be called before arrive().
  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }

  std::int64_t started_at() const { return started_at_; }
  std::int64_t wall_ns() const { return finished_at_ - started_at_; }

 private:
  void raise(std::atomic<int>& count);
  void await(const std::atomic<int>& count, int target, std::int64_t spin_ns);

  const int threads_;
  const std::int64_t spin_ns_;
  std::int64_t started_at_ = 0;
  std::int64_t finished_at_ = 0;
  std::atomic<bool> cancelled_{false};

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
