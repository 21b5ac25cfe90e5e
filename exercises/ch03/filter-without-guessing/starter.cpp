#include "task.h"

std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  std::size_t count = 0;
  for (const std::int16_t reading : readings) {
    if (count == kept.size()) {
      break;
    }
    if (reading > threshold) {
      kept[count] = reading;
      ++count;
    }
  }
  return count;
}
