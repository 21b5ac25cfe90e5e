// Has a helper that waits between calls do the work.
#include <semaphore>
#include <thread>

#include "task.h"

std::binary_semaphore asked{0};
std::binary_semaphore answered{0};
std::span<const std::uint32_t> job;
std::uint64_t result;

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  [[maybe_unused]] static const bool started = [] {
    std::thread([] {
      for (;; answered.release()) {
        asked.acquire();
        result = 0;
        for (const std::uint32_t value : job) {
          result += value;
        }
      }
    }).detach();
    return true;
  }();
  job = values;
  asked.release();
  answered.acquire();
  return result;
}
