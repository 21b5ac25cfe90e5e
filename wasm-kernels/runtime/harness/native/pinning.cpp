#include "pinning.h"

#include "../src/usage.h"

#if defined(__linux__) && !defined(HOTLOOP_PORTABLE)

#include <pthread.h>
#include <sched.h>

#include <cstdlib>

#include "../src/host.h"

namespace hotloop::harness {
namespace {

cpu_set_t allowed;

// A new thread inherits its parent's affinity, so without this, all the threads that a pinned
// benchmark starts would share one processor.
void unpin_new_threads() {
#ifdef __GLIBC__
  pthread_attr_t defaults;
  pthread_getattr_default_np(&defaults);
  pthread_attr_setaffinity_np(&defaults, sizeof allowed, &allowed);
  pthread_setattr_default_np(&defaults);
  pthread_attr_destroy(&defaults);
#endif
}

std::vector<int> read_list() {
  std::vector<int> processors;
  char* rest = std::getenv("HOTLOOP_PIN");
  if (rest == nullptr) {
    return processors;
  }
  do {
    processors.push_back(static_cast<int>(std::strtol(rest, &rest, 10)));
  } while (*rest++ == ',');
  sched_getaffinity(0, sizeof allowed, &allowed);
  unpin_new_threads();
  return processors;
}

}  // namespace

const std::vector<int>& pinned_processors() {
  static const std::vector<int> processors = read_list();
  return processors;
}

void pin_thread(int thread_index) {
  const std::vector<int>& processors = pinned_processors();
  if (processors.empty()) {
    return;
  }
  const int processor = processors[thread_index % processors.size()];
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(processor, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) {
    fail("input", "A thread could not be pinned to processor " + std::to_string(processor) + ".");
  }
}

void unpin_thread() {
  if (!pinned_processors().empty()) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

}  // namespace hotloop::harness

#else

namespace hotloop::harness {

const std::vector<int>& pinned_processors() {
  static const std::vector<int> none;
  return none;
}

void pin_thread(int) {}
void unpin_thread() {}

}  // namespace hotloop::harness

#endif
