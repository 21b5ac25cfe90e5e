// Keeps a reading that equals the threshold.
#include "task.h"

std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < readings.size() && count < kept.size();
       ++i) {
    kept[count] = readings[i];
    count += readings[i] >= threshold;
  }
  return count;
}
