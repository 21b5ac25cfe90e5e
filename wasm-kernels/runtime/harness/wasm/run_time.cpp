// Tells the host how long the program ran. The clock is paused between the static initialisers and
// main(), while the runtime starts a worker for main's thread.
#include "../src/run_time.h"

#include <emscripten.h>

#include <cstdlib>

namespace {

double resumed_ms = 0;
double total_ms = 0;
bool is_running = false;

void resume_clock() {
  is_running = true;
  resumed_ms = emscripten_get_now();
}

void pause_clock() {
  total_ms += is_running ? emscripten_get_now() - resumed_ms : 0;
  is_running = false;
}

__attribute__((constructor(201))) void before_initialisers() {
  std::atexit([] {
    pause_clock();
    hotloop::harness::send_run_time(
        std::chrono::nanoseconds(static_cast<long long>(total_ms * 1e6)));
  });
  resume_clock();
}

// The program's initialisers have the same priority as this, and come first on the linker's line.
__attribute__((constructor)) void after_initialisers() {
  pause_clock();
}

}  // namespace

// The linker's --wrap option sends the call of main() here. Explain has a wrapper of its own, and
// so its builds leave this file out.
extern "C" int __real___main_void();

extern "C" int __wrap___main_void() {
  resume_clock();
  const int status = __real___main_void();
  pause_clock();
  return status;
}
