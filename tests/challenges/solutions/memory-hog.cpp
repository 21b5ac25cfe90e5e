// Allocates until it cannot.
#include "task.h"

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  for (;;) {
    [[maybe_unused]] void* volatile memory = operator new(values.size() + (64 << 20));
  }
}
