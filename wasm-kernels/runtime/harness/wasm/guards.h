// Functions shared by guards.cpp, deadlock.cpp and host.cpp.
#pragma once

namespace hotloop::harness {

// Tells the deadlock detector that a thread is about to start, or has ended.
void count_threads(int change);

// Ends the run as a trap would. It needs no memory and no globals, which may both be ruined.
[[noreturn]] void trap(const char* reason);

}  // namespace hotloop::harness
