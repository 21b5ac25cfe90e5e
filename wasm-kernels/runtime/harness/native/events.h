// The kernel's event counters, for the calling thread and in user mode only. HOTLOOP_EVENTS=1
// switches them on.
#pragma once

#include "../src/usage.h"

namespace hotloop::harness {

void describe_events(Capabilities& supported);
void read_events(Usage& usage);

}  // namespace hotloop::harness
