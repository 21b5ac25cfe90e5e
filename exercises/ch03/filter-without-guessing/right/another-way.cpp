// Another way: filter a block into a buffer that always has room, and
// copy what fits.
#include <algorithm>

#include "task.h"

std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept) {
  constexpr std::size_t kBlock = 256;
  std::size_t count = 0;
  for (std::size_t start = 0; start < readings.size();
       start += kBlock) {
    const auto block = readings.subspan(
        start, std::min(kBlock, readings.size() - start));
    std::int16_t loud[kBlock];
    std::size_t found = 0;
    for (const std::int16_t reading : block) {
      loud[found] = reading;
      found += reading > threshold;
    }
    found = std::min(found, kept.size() - count);
    std::copy_n(loud, found, kept.begin() + count);
    count += found;
  }
  return count;
}
