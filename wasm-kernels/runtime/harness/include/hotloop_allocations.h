// Counts calls of operator new, for a challenge that scores them. Include it only in driver.cpp.
// The count lives in the solution's own memory, so a solution can forge it, or bypass it with
// malloc.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace hotloop {
inline std::atomic<std::uint64_t> allocations{0};
}

// Not inlined, or GCC would see memory from `new` go to free, and warn.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  hotloop::allocations.fetch_add(1, std::memory_order_relaxed);
  if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) {
    return memory;
  }
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}
