// A stack that is used in phases: all threads push, or all pop.
// Between two phases the threads must synchronise, by joining, say.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

class PhasedStack {
 public:
  explicit PhasedStack(std::size_t capacity) : jobs_(capacity) {}

  bool push(int job) {
    const auto slot = size_.fetch_add(1, std::memory_order_relaxed);
    if (slot >= std::ssize(jobs_)) {
      return false;
    }
    jobs_[slot] = job;
    return true;
  }

  std::optional<int> try_pop() {
    const auto size = size_.fetch_sub(1, std::memory_order_relaxed);
    if (size <= 0) {
      return std::nullopt;
    }
    return jobs_[size - 1];
  }

  // One thread calls this between phases, since a call that fails
  // leaves the size out of bounds.
  void end_phase() {
    size_ = std::clamp<std::int64_t>(size_, 0, std::ssize(jobs_));
  }

 private:
  std::atomic<std::int64_t> size_{0};
  std::vector<int> jobs_;
};
