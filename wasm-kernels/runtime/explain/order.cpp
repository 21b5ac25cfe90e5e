#include "order.h"

#include <hotloop.h>

namespace hotloop::explain {
namespace {

constexpr std::size_t kEntries = 1 << 15;

constinit SyncClock* table = nullptr;

}  // namespace

void SyncClock::prepare() {
  table = reserve<SyncClock>(kEntries);
}

SyncClock* SyncClock::lock(Address address) {
  if (this_thread == nullptr || is_single_threaded()) {
    return nullptr;
  }
  SyncClock& entry = table[mix(address) % kEntries];
  entry.lock_.lock();
  if (entry.address_ != address) {
    entry.address_ = address;
    entry.evicted_.join(entry.clock_);
    entry.clock_.assign(entry.evicted_);
  }
  return &entry;
}

void SyncClock::load(Thread& thread, Order order) {
  (order & kAcquire ? thread.clock : thread.for_acquire_fence).join(clock_);
}

void SyncClock::store(Thread& thread, Order order) {
  clock_.assign({});
  modify(thread, order);
}

void SyncClock::modify(Thread& thread, Order order) {
  if (order & kRelease) {
    clock_.join(thread.clock);
    thread.tick();
  } else {
    clock_.join(thread.at_release_fence);
  }
}

void fence(Thread& thread, Order order) {
  if (order & kAcquire) {
    thread.clock.join(thread.for_acquire_fence);
  }
  if (order & kRelease) {
    thread.at_release_fence.assign(thread.clock);
    thread.tick();
  }
}

void acquire(Address address) {
  if (SyncClock* sync = SyncClock::lock(address)) {
    sync->load(*this_thread, kAcquire);
    sync->unlock();
  }
}

void release(Address address) {
  if (SyncClock* sync = SyncClock::lock(address)) {
    sync->modify(*this_thread, kRelease);
    sync->unlock();
  }
}

}  // namespace hotloop::explain
