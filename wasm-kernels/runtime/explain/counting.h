// When the models count, and how an event reaches them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "profile.h"
#include "support.h"
#include "threads.h"

namespace hotloop::explain {

// True in a benchmark's timed loop, in a challenge's solution, and throughout an ordinary program.
inline constinit std::atomic<bool> is_counting{false};
inline constinit std::atomic<bool> ran_out_of_budget{false};

// Returns this thread's profile, or null if its work is not being counted now.
[[gnu::always_inline]] inline Profile* counted_profile() {
  if (!is_counting) {
    return nullptr;
  }
  Thread* thread = tracked_thread();
  if (thread == nullptr || thread->is_paused) {
    return nullptr;
  }
  if (thread->profile == nullptr) [[unlikely]] {
    thread->profile = Profile::make();
  }
  return thread->profile;
}

[[gnu::always_inline]] inline void count_operations(Site site, std::uint32_t operations) {
  Profile* profile = counted_profile();
  if (profile != nullptr && !profile->execute(site, operations)) [[unlikely]] {
    ran_out_of_budget = true;
    is_counting = false;
  }
}

[[gnu::always_inline]] inline void count_access(Site site, Address address, std::uint32_t bytes,
                                                bool is_write) {
  Profile* profile = counted_profile();
  if (profile == nullptr) {
    return;
  }
  while (bytes > 0) {
    const std::uint32_t line = address >> settings.line_shift;
    const std::uint32_t within = std::min(bytes, ((line + 1) << settings.line_shift) - address);
    profile->use_line(site, line);
    if (!is_single_threaded()) {
      this_thread->trace.add({address, site, static_cast<std::uint8_t>(within), is_write});
    }
    address += within;
    bytes -= within;
  }
}

}  // namespace hotloop::explain
