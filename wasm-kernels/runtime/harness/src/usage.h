// CPU time, event counters and pinning. native/ and wasm/ each implement this header, and
// WebAssembly supports none of the three.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hotloop::harness {

inline constexpr std::array kEventNames = {"cycles",     "instructions", "branch_misses",
                                           "l1d_misses", "cache_misses", "page_faults"};

// Running totals. Only the difference between two readings means anything.
struct Usage {
  std::int64_t cpu_ns = 0;
  std::array<std::int64_t, kEventNames.size()> events{};
  // Grows while the kernel is not counting the events, as when another program has the counters.
  std::int64_t uncounted = 0;

  void add(const Usage& other, int sign = 1) {
    cpu_ns += sign * other.cpu_ns;
    uncounted += sign * other.uncounted;
    for (std::size_t i = 0; i < events.size(); ++i) {
      events[i] += sign * other.events[i];
    }
  }
};

struct Capabilities {
  std::array<bool, kEventNames.size()> counts{};
  // Why the hardware's events are not counted: "off", "forbidden", "absent" or "system".
  std::string problem;
  // The processors that threads 0, 1 and so on are pinned to. Empty if they are not pinned.
  std::vector<int> pinned;
};

const Capabilities& capabilities();
Usage thread_usage();

// Empty where the target has no CPU clocks, and then Usage::cpu_ns means nothing either.
std::optional<std::int64_t> process_cpu_ns();

// Pins this thread to its processor for the length of a timed loop, if the host asked for that.
void pin_thread(int thread_index);
void unpin_thread();

}  // namespace hotloop::harness
