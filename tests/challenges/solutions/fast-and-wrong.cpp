// Adds nothing up.
#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  return values.size();
}
