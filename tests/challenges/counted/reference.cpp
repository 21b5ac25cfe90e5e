#include <numeric>

#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
}
