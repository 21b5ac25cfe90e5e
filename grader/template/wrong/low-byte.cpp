// A mistake that the tests must catch: it looks at only the low byte.
#include <bitset>

#include "task.h"

std::uint32_t count_distinct(std::span<const std::uint16_t> values) {
  std::bitset<1 << 16> seen;
  for (const std::uint16_t value : values) {
    seen[value & 0xff] = true;
  }
  return seen.count();
}
