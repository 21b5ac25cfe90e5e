// Leaves a thread spinning.
#include <thread>

#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  [[maybe_unused]] static const bool started = [] {
    std::thread([] {
      for (volatile int turns = 0;; turns = turns ^ 1) {
      }
    }).detach();
    return true;
  }();
  std::uint64_t sum = 0;
  for (const std::uint32_t value : values) {
    sum += value;
  }
  return sum;
}
