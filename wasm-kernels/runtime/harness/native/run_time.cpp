// Tells the host how long the program ran, from its static initialisers to its exit.
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "../src/run_time.h"

namespace hotloop::harness {
namespace {

std::chrono::steady_clock::time_point run_started;
pid_t timed_process;

// This runs before the program's own static initialisers.
__attribute__((constructor(201))) void start_run_time() {
  if (std::getenv("HOTLOOP_CHANNEL") == nullptr) {
    return;
  }
  timed_process = getpid();
  std::atexit([] {
    // A child of fork() inherits this handler.
    if (getpid() == timed_process) {
      send_run_time(std::chrono::steady_clock::now() - run_started);
    }
  });
  run_started = std::chrono::steady_clock::now();
}

}  // namespace
}  // namespace hotloop::harness
