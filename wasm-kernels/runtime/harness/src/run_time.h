#pragma once

#include <chrono>
#include <cstdio>

#include "host.h"

namespace hotloop::harness {

// It does not allocate, because the program may be counting allocations, or be out of memory.
inline void send_run_time(std::chrono::nanoseconds time) {
  char message[64];
  std::snprintf(message, sizeof message, R"({"type":"ran","ns":%lld})",
                static_cast<long long>(time.count()));
  send(message);
}

}  // namespace hotloop::harness
