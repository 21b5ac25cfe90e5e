// Never returns.
#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  for (volatile bool going = true; going;) {
  }
  return values.size();
}
