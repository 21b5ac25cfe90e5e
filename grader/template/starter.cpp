#include <set>

#include "task.h"

std::uint32_t count_distinct(std::span<const std::uint16_t> values) {
  return std::set<std::uint16_t>(values.begin(), values.end()).size();
}
