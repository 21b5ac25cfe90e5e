// Detects deadlock by counting the threads that wait with no time limit: if all of them do, nothing
// can wake any. Counting happens only when a thread is about to sleep, never on a lock's fast path.
#include <emscripten.h>

#include <atomic>
#include <cstdint>
#include <ctime>

#include "guards.h"

namespace {

std::atomic<int> alive;
std::atomic<int> asleep;
std::atomic<std::uint32_t> wakes{1};

class Sleep {
 public:
  explicit Sleep(const timespec* deadline) : counts_(depth_++ == 0 && deadline == nullptr) {
    asleep += counts_;
  }
  ~Sleep() {
    --depth_;
    asleep -= counts_;
    ++wakes;
  }

 private:
  // Only the outermost call counts, because one of the wrapped functions calls another.
  static inline thread_local int depth_ = 0;
  const int counts_;
};

}  // namespace

void hotloop::harness::count_threads(int change) {
  alive += change;
}

extern "C" {

// Returns zero while any thread can run, and otherwise a number that changes at each wake-up. A
// thread that has been signalled takes a moment to wake, so the host calls it a deadlock only when
// it keeps reading the same number.
EMSCRIPTEN_KEEPALIVE std::uint32_t hotloop_deadlock_epoch() {
  return alive > 0 && asleep == alive ? wakes.load() : 0;
}

// Every mutex, condition variable, join and semaphore of musl sleeps in one of these.
int __real___timedwait(volatile int*, int, clockid_t, const timespec*, int);
int __real___timedwait_cp(volatile int*, int, clockid_t, const timespec*, int);
void __real___wait(volatile int*, volatile int*, int, int);

int __wrap___timedwait(volatile int* word, int value, clockid_t clock, const timespec* deadline,
                       int is_private) {
  const Sleep sleep(deadline);
  return __real___timedwait(word, value, clock, deadline, is_private);
}

int __wrap___timedwait_cp(volatile int* word, int value, clockid_t clock, const timespec* deadline,
                          int is_private) {
  const Sleep sleep(deadline);
  return __real___timedwait_cp(word, value, clock, deadline, is_private);
}

void __wrap___wait(volatile int* word, volatile int* waiters, int value, int is_private) {
  const Sleep sleep(nullptr);
  __real___wait(word, waiters, value, is_private);
}

}  // extern "C"
