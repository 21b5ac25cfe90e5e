#include "task.h"

std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  std::size_t count = 0;
  for (const std::int16_t reading : readings) {
    // This branch stays. It goes the same way until the very end.
    if (count == kept.size()) {
      break;
    }
    // Always write. A quiet reading is overwritten by the next one.
    kept[count] = reading;
    count += reading > threshold;
  }
  return count;
}
