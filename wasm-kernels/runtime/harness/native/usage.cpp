// CPU clocks work on any POSIX system. Event counters and pinning work only on Linux.
#include "../src/usage.h"

#include <ctime>

#include "events.h"
#include "pinning.h"

namespace hotloop::harness {
namespace {

std::optional<std::int64_t> read_clock(clockid_t clock) {
  timespec time;
  if (clock_gettime(clock, &time) != 0) {
    return std::nullopt;
  }
  return time.tv_sec * std::int64_t{1'000'000'000} + time.tv_nsec;
}

}  // namespace

const Capabilities& capabilities() {
  static const Capabilities supported = [] {
    Capabilities found;
    describe_events(found);
    found.pinned = pinned_processors();
    return found;
  }();
  return supported;
}

Usage thread_usage() {
  Usage usage;
  usage.cpu_ns = read_clock(CLOCK_THREAD_CPUTIME_ID).value_or(0);
  read_events(usage);
  return usage;
}

std::optional<std::int64_t> process_cpu_ns() {
  return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

}  // namespace hotloop::harness
