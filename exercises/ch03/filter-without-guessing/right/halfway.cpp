// Part of the way: only two readings in every three lose their
// branch.
#include "task.h"

std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i < readings.size() * 2 / 3 && count < kept.size(); ++i) {
    kept[count] = readings[i];
    count += readings[i] > threshold;
  }
  for (; i < readings.size() && count < kept.size(); ++i) {
    if (readings[i] > threshold) {
      kept[count++] = readings[i];
    }
  }
  return count;
}
