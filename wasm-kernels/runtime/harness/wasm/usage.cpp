// Emscripten's CPU clocks are the wall clock under another name, and it has no counters or pinning.
#include "../src/usage.h"

namespace hotloop::harness {

const Capabilities& capabilities() {
  static const Capabilities none;
  return none;
}

Usage thread_usage() {
  return {};
}

std::optional<std::int64_t> process_cpu_ns() {
  return std::nullopt;
}

void pin_thread(int) {}
void unpin_thread() {}

}  // namespace hotloop::harness
