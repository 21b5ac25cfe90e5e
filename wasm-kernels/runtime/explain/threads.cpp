// Starting and joining threads, each of which puts two threads in order.
#include "threads.h"

#include <emscripten/stack.h>

#include <mutex>

#include "counting.h"
#include "races.h"

namespace hotloop::explain {

int create_in_libc(pthread_t*, const pthread_attr_t*, void* (*)(void*),
                   void*) asm("__pthread_create");
int real_join(pthread_t, void**) asm("__real_pthread_join");
int real_detach(pthread_t) asm("__real_pthread_detach");

namespace {

struct Tenant {
  enum class State { kJoinable, kDetached, kGone };

  State state = State::kGone;
  bool has_returned = false;
  pthread_t handle{};
  void* (*routine)(void*) = nullptr;
  void* argument = nullptr;
  Site started_at = kNowhere;
};

constinit SpinLock tenants_lock;
constinit std::array<Tenant, kSlots> tenants;

// A new thread comes after the last one in its slot. That loses nothing if its parent does too, and
// otherwise may hide a race, so such a slot is the last resort.
Thread* find_slot(const Thread* parent) {
  Thread* last_resort = nullptr;
  for (Thread& thread : threads()) {
    const Tenant& tenant = tenants[thread.slot];
    const bool is_gone = tenant.state == Tenant::State::kGone;
    if (is_gone && parent != nullptr && parent->clock.times[thread.slot] >= thread.now()) {
      return &thread;
    }
    if (is_gone || (tenant.state == Tenant::State::kDetached && tenant.has_returned)) {
      last_resort = &thread;
    }
  }
  if (slots_used == kSlots) {
    return last_resort;
  }
  Thread& fresh = all_threads[slots_used];
  fresh.slot = slots_used++;
  return &fresh;
}

Thread* find_joinable(pthread_t handle) {
  const std::lock_guard lock(tenants_lock);
  for (Thread& thread : threads()) {
    const Tenant& tenant = tenants[thread.slot];
    if (tenant.state == Tenant::State::kJoinable && tenant.handle == handle) {
      return &thread;
    }
  }
  return nullptr;
}

template <class Change>
void update(const Thread& thread, Change change) {
  const std::lock_guard lock(tenants_lock);
  change(tenants[thread.slot]);
}

void put_after(Thread& later, const Thread& earlier) {
  later.clock.join(earlier.clock);
  if (is_counting) {
    later.trace.wait_for(earlier.slot, earlier.trace.progress());
  }
}

void* run_thread(void* slot) {
  Thread& thread = *static_cast<Thread*>(slot);
  const Tenant& tenant = tenants[thread.slot];
  update(thread, [](Tenant& own) { own.handle = pthread_self(); });
  // These may have been another thread's.
  forget(emscripten_stack_get_end(), emscripten_stack_get_base() - emscripten_stack_get_end());
  forget(address_of(__builtin_wasm_tls_base()), __builtin_wasm_tls_size());
  this_thread = &thread;
  hotloop_site = tenant.started_at;

  void* result = tenant.routine(tenant.argument);
  update(thread, [](Tenant& own) { own.has_returned = true; });
  return result;
}

Thread& admit(const Tenant& tenant) {
  const std::lock_guard lock(tenants_lock);
  Thread* thread = find_slot(this_thread);
  if (thread == nullptr) {
    harness::fail("threads", "The program needs more than 64 threads at once, which is the limit.");
  }
  tenants[thread->slot] = tenant;
  thread->at_release_fence = thread->for_acquire_fence = {};
  thread->is_paused = false;
  thread->tick();
  if (++unjoined_threads > 1) {
    prepare_for_races();
  }
  if (this_thread != nullptr) {
    put_after(*thread, *this_thread);
    this_thread->tick();
  }
  return *thread;
}

void dismiss(const Thread& thread) {
  update(thread, [](Tenant& tenant) { tenant.state = Tenant::State::kGone; });
  --unjoined_threads;
}

}  // namespace

// The harness has wrapped this one already, so it takes the place of libc's weak definition.
extern "C" int pthread_create(pthread_t* handle, const pthread_attr_t* attributes,
                              void* (*routine)(void*), void* argument) {
  const Unwatched scope;
  int joinability = PTHREAD_CREATE_JOINABLE;
  if (attributes != nullptr) {
    pthread_attr_getdetachstate(attributes, &joinability);
  }
  const bool is_joinable = joinability == PTHREAD_CREATE_JOINABLE;
  Thread& thread =
      admit({.state = is_joinable ? Tenant::State::kJoinable : Tenant::State::kDetached,
             .routine = routine,
             .argument = argument,
             .started_at = hotloop_site});
  const int error = create_in_libc(handle, attributes, run_thread, &thread);
  if (error == 0) {
    update(thread, [handle](Tenant& tenant) { tenant.handle = *handle; });
  } else {
    dismiss(thread);
  }
  return error;
}

extern "C" int __wrap_pthread_join(pthread_t handle, void** result) {
  const Thread* joined = find_joinable(handle);
  const int error = unwatched(real_join, handle, result);
  if (error == 0 && joined != nullptr && this_thread != nullptr) {
    put_after(*this_thread, *joined);
    dismiss(*joined);
  }
  return error;
}

extern "C" int __wrap_pthread_detach(pthread_t handle) {
  if (const Thread* thread = find_joinable(handle)) {
    update(*thread, [](Tenant& tenant) { tenant.state = Tenant::State::kDetached; });
  }
  return unwatched(real_detach, handle);
}

}  // namespace hotloop::explain
