// Finds two accesses to one byte, not both reads nor both atomic, of which neither happens before
// the other. The method is that of ThreadSanitizer (Serebryany and Iskhodzhanov, 2009).
#pragma once

#include <atomic>
#include <cstdint>

#include "support.h"

namespace hotloop::explain {

// engine/explain/protocol.ts has the same list. Each conflicts with more than the one before it.
enum class Use : std::uint32_t { kAtomicRead, kRead, kAtomicWrite, kWrite, kFree };

inline constinit std::atomic<bool> ran_out_of_checks{false};

// Called, under a lock, before there is a second thread.
void prepare_for_races();

// Each pair of lines is reported once, and only the first few pairs, until this is called.
void report_races_afresh();

// Tells the host of any race at once, since the program may not live to report.
void check_access(Site site, Address address, std::uint32_t bytes, Use use);

// For memory that starts a new life.
void forget(Address address, std::uint32_t bytes);

}  // namespace hotloop::explain
