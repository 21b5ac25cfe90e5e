// Reads one past the end, which WebAssembly forgives.
#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  [[maybe_unused]] volatile std::uint32_t past = values.data()[values.size()];
  std::uint64_t sum = 0;
  for (const std::uint32_t value : values) {
    sum += value;
  }
  return sum;
}
