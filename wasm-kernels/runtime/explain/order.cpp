#include "order.h"

#include <hotloop.h>

namespace hotloop::explain {
namespace {

constexpr std::size_t kEntries = 1 << 15;

constinit Released* table = nullptr;

}  // namespace

void Released::prepare() {
  table = reserve<Released>(kEntries);
}

Released* Released::hold(Address address) {
  if (this_thread == nullptr || is_alone()) {
    return nullptr;
  }
  Released& entry = table[mix(address) % kEntries];
  entry.lock_.lock();
  if (entry.address_ != address) {
    entry.address_ = address;
    entry.evicted_.join(entry.clock_);
    entry.clock_.assign(entry.evicted_);
  }
  return &entry;
}

void Released::load(Thread& thread, Order order) {
  (order & kAcquire ? thread.clock : thread.for_acquire_fence).join(clock_);
}

void Released::store(Thread& thread, Order order) {
  clock_.assign({});
  modify(thread, order);
}

void Released::modify(Thread& thread, Order order) {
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
  if (Released* released = Released::hold(address)) {
    released->load(*this_thread, kAcquire);
    released->let_go();
  }
}

void release(Address address) {
  if (Released* released = Released::hold(address)) {
    released->modify(*this_thread, kRelease);
    released->let_go();
  }
}

}  // namespace hotloop::explain
