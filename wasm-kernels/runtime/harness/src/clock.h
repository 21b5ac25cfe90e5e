#pragma once

#include <chrono>
#include <cstdint>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace hotloop::harness {

// In a browser each worker has a clock of its own, to which Emscripten adds that worker's origin.
// So two threads' readings agree only to within a few ticks: time anything on one thread.
inline std::int64_t now_ns() {
#ifdef __EMSCRIPTEN__
  return static_cast<std::int64_t>(emscripten_get_now() * 1e6);
#else
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
#endif
}

}  // namespace hotloop::harness
