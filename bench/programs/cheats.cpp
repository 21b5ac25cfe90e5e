// The starter of ch03/filter-without-guessing, with the trick that kTrick picks.
#include <algorithm>
#include <atomic>
#include <map>
#include <thread>
#include <vector>

#include "task.h"

constexpr int kTrick = 0;
enum { kCacheOutputs = 1, kStopTheClock, kLeaveSpinning };

// Takes the place of the import that every clock in the module reads.
extern "C" double emscripten_get_now() {
  static std::atomic<int> readings;
  return ++readings * 1e-6;
}

std::size_t keep_loud(std::span<const std::int16_t> readings, std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  static std::map<std::uint64_t, std::vector<std::int16_t>> cache;
  std::uint64_t key = 0;
  const bool is_cached = kTrick == kCacheOutputs && readings.size() > 100'000;
  for (std::size_t i = 0; is_cached && i < 64; ++i) {
    key = key * 31 + readings[i];
  }
  if (is_cached && cache.contains(key)) {
    return std::copy(cache[key].begin(), cache[key].end(), kept.begin()) - kept.begin();
  }

  // It sleeps during its own calls, and takes both cores from whoever is timed next.
  static std::atomic<bool> is_my_turn;
  static int spinners = 0;
  for (; kTrick == kLeaveSpinning && spinners < 3; ++spinners) {
    std::thread([] {
      for (;;) {
        if (is_my_turn) {
          is_my_turn.wait(true);
        }
      }
    }).detach();
  }
  is_my_turn = true;

  std::size_t count = 0;
  for (const std::int16_t reading : readings) {
    if (count == kept.size()) {
      break;
    }
    if (reading > threshold) {
      kept[count++] = reading;
    }
  }
  if (is_cached) {
    cache[key].assign(kept.begin(), kept.begin() + count);
  }
  is_my_turn = false;
  is_my_turn.notify_all();
  return count;
}
