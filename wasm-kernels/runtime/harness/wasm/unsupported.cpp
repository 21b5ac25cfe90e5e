// Calls that cannot work in the sandbox. Each fails as it might on a real system, so that a program
// with a fallback goes on, and tells the user, so that the failure is not silent.
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "../src/host.h"
#include "../src/json.h"

namespace {

void report(const std::string& attempt) {
  using namespace hotloop::harness;
  send(JsonObject().add("type", "unsupported").add("attempt", attempt).text());
}

int refuse(const char* attempt) {
  report(attempt);
  errno = ENOSYS;
  return -1;
}

constexpr const char* kStarting = "start another process";
constexpr const char* kPinning = "pin a thread to a core";

}  // namespace

extern "C" {

[[gnu::weak]] pid_t fork() {
  return refuse(kStarting);
}

[[gnu::weak]] int system(const char*) {
  return refuse(kStarting);
}

[[gnu::weak]] FILE* popen(const char*, const char*) {
  refuse(kStarting);
  return nullptr;
}

[[gnu::weak]] int sched_setaffinity(pid_t, size_t, const cpu_set_t*) {
  return refuse(kPinning);
}

[[gnu::weak]] int pthread_setaffinity_np(pthread_t, size_t, const cpu_set_t*) {
  refuse(kPinning);
  return ENOSYS;
}

}  // extern "C"
