// The C++ memory model's "happens before", kept as a clock for each atomic and each lock.
#pragma once

#include "support.h"
#include "threads.h"

namespace hotloop::explain {

// Memory orders, as engine/instrument/instrument.ts passes them. seq_cst has both bits.
enum Order : std::uint32_t { kRelaxed = 0, kAcquire = 1, kRelease = 2, kAcquireRelease = 3 };

// The vector clock that has been released at one address. While it is locked, no other thread's
// atomic operation on that address can run, so the clock that a load finds belongs to the value
// that it reads.
class SyncClock {
 public:
  static void prepare();
  // Locks and returns the address's clock, or returns null if there is only one thread.
  static SyncClock* lock(Address address);
  void unlock() { lock_.unlock(); }

  void load(Thread& thread, Order order);
  void store(Thread& thread, Order order);
  // The writing half of a read-modify-write, which continues the release sequence.
  void modify(Thread& thread, Order order);

 private:
  SpinLock lock_;
  Address address_;
  Clock clock_;
  // The table has a fixed size. Addresses that collide in it share this clock, which can hide a
  // race but never invent one.
  Clock evicted_;
};

void fence(Thread& thread, Order order);

// Acquire and release edges for locks, and for the library's other uninstrumented synchronisation.
void acquire(Address address);
void release(Address address);

}  // namespace hotloop::explain
