// Poisons memory under AddressSanitizer, so that an access outside a field is reported just as one
// outside a vector is.
#pragma once

#include <cstddef>
#include <span>

#if defined(__SANITIZE_ADDRESS__)
#define HOTLOOP_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HOTLOOP_ASAN
#endif
#endif

#ifdef HOTLOOP_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace hotloop::harness {

inline void set_poisoned([[maybe_unused]] std::span<std::byte> bytes, [[maybe_unused]] bool on) {
#ifdef HOTLOOP_ASAN
  (on ? __asan_poison_memory_region : __asan_unpoison_memory_region)(bytes.data(), bytes.size());
#endif
}

}  // namespace hotloop::harness
