#include <new>

#include "task.h"

constexpr int kAllocations = 255;

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  for (int i = 0; i < kAllocations; ++i) {
    void* volatile memory = operator new(1);
    operator delete(memory);
  }
  std::uint64_t sum = 0;
  for (const std::uint32_t value : values) {
    sum += value;
  }
  return sum;
}
