// Wraps the places where the precompiled library synchronises: with its own atomics, which no hook
// sees, or with its own locks, which must not count as ordering the user's threads.
#include <pthread.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "counting.h"
#include "order.h"

namespace hotloop::explain {

// libc++'s control block of a shared_ptr. Each count is one less than the number of owners.
struct ControlBlock {
  const void* virtual_table;
  std::atomic<long> shared_owners;
  std::atomic<long> weak_owners;
};

namespace {

struct Once {
  Address flag;
  void (*routine)(void*);
  void* argument;
};

void run_once(void* opaque) {
  const Once& once = *static_cast<Once*>(opaque);
  const TrackedAgain scope;
  // A call that throws is also ordered with the next attempt.
  struct Releaser {
    Address flag;
    ~Releaser() { release(flag); }
  } releaser{once.flag};
  acquire(once.flag);
  once.routine(once.argument);
}

// pthread_once passes its routine no argument.
constinit thread_local Once* pending_once = nullptr;

}  // namespace

int real_guard_acquire(void*) asm("__real___cxa_guard_acquire");
void real_guard_release(void*) asm("__real___cxa_guard_release");
void real_call_once(void*, void*,
                    void (*)(void*)) asm("__real__ZNSt3__211__call_onceERVmPvPFvS2_E");
int real_pthread_once(pthread_once_t*, void (*)()) asm("__real_pthread_once");
void real_release_weak(ControlBlock*) asm(
    "__real__ZNSt3__219__shared_weak_count14__release_weakEv");
ControlBlock* real_lock_weak(ControlBlock*) asm("__real__ZNSt3__219__shared_weak_count4lockEv");
bool real_arrive(void*, std::uint8_t) asm(
    "__real__ZNSt3__231__arrive_barrier_algorithm_baseEPNS_24__barrier_algorithm_baseEh");
void real_end_catch() asm("__real___cxa_end_catch");
void real_drop_exception(void*) asm("__real___cxa_decrement_exception_refcount");
std::size_t real_stdio_write(void*, const void*, std::size_t) asm("__real___stdio_write");

extern "C" {

// The first use of a local static. Later ones test its guard with an acquire load of their own.
int __wrap___cxa_guard_acquire(void* guard) {
  const int must_initialise = untracked(real_guard_acquire, guard);
  acquire(address_of(guard));
  return must_initialise;
}

void __wrap___cxa_guard_release(void* guard) {
  release(address_of(guard));
  untracked(real_guard_release, guard);
}

void __wrap__ZNSt3__211__call_onceERVmPvPFvS2_E(void* flag, void* argument,
                                                void (*routine)(void*)) {
  Once once{address_of(flag), routine, argument};
  untracked(real_call_once, flag, &once, run_once);
  acquire(once.flag);
}

int __wrap_pthread_once(pthread_once_t* flag, void (*routine)()) {
  if (tracked_thread() == nullptr) {
    return real_pthread_once(flag, routine);
  }
  Once once{address_of(flag), [](void* opaque) { reinterpret_cast<void (*)()>(opaque)(); },
            reinterpret_cast<void*>(routine)};
  pending_once = &once;
  const int error = untracked(real_pthread_once, flag, +[] { run_once(pending_once); });
  acquire(once.flag);
  return error;
}

// The count is decremented here, so that it and its clock change together. The library is called
// only for the last owner's clean-up.
void __wrap__ZNSt3__219__shared_weak_count14__release_weakEv(ControlBlock* block) {
  const Address count = address_of(&block->weak_owners);
  release(count);
  if (block->weak_owners.fetch_sub(1) == 0) {
    acquire(count);
    block->weak_owners = 0;
    real_release_weak(block);
  }
}

ControlBlock* __wrap__ZNSt3__219__shared_weak_count4lockEv(ControlBlock* block) {
  ControlBlock* locked = real_lock_weak(block);
  count_access(hotloop_site, address_of(&block->shared_owners), sizeof(long), true);
  acquire(address_of(&block->shared_owners));
  return locked;
}

// The last to arrive at a std::barrier releases the others, in code that is instrumented.
bool __wrap__ZNSt3__231__arrive_barrier_algorithm_baseEPNS_24__barrier_algorithm_baseEh(
    void* barrier, std::uint8_t phase) {
  release(address_of(barrier));
  const bool is_last = real_arrive(barrier, phase);
  if (is_last) {
    acquire(address_of(barrier));
  }
  return is_last;
}

// An exception is destroyed by whichever thread drops the last reference, which the detector cannot
// see.
void __wrap___cxa_end_catch() {
  untracked(real_end_catch);
}

void __wrap___cxa_decrement_exception_refcount(void* exception) {
  untracked(real_drop_exception, exception);
}

// Printing goes through a locked queue to the runtime's thread.
std::size_t __wrap___stdio_write(void* file, const void* text, std::size_t bytes) {
  return untracked(real_stdio_write, file, text, bytes);
}

}  // extern "C"

}  // namespace hotloop::explain
