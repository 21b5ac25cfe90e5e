// Built-in benchmarks with which the host learns about the machine.
#pragma once

#include <cstdint>

#include "registry.h"

namespace hotloop::harness {

// The smallest step of the clock. Browsers coarsen it on purpose.
std::int64_t timer_tick_ns();

// A chain of multiplications that touches no memory, so it scales only with real cores.
Point arithmetic_probe(int threads);

// Arithmetic whose result Clang must keep and nothing uses. A browser's optimising compiler deletes
// it and its baseline compiler does not, so its cost tells which of the two made the running code.
Point dead_work_probe();

}  // namespace hotloop::harness
