// The C++ memory model's "happens before", kept as a clock for each atomic and each lock.
#pragma once

#include "support.h"
#include "threads.h"

namespace hotloop::explain {

// As engine/instrument/instrument.ts passes them. A sequentially consistent operation has both bits.
enum Order : std::uint32_t { kRelaxed = 0, kAcquire = 1, kRelease = 2, kAcquireRelease = 3 };

// What has been released at one address. While it is held, no other thread's atomic operation on
// that address can run, so the clock that a load finds belongs to the value that it reads.
class Released {
 public:
  static void prepare();
  // Null if there is no other thread to be ordered with.
  static Released* hold(Address address);
  void let_go() { lock_.unlock(); }

  void load(Thread& thread, Order order);
  void store(Thread& thread, Order order);
  // The writing half of a read-modify-write, which carries earlier releases on.
  void modify(Thread& thread, Order order);

 private:
  SpinLock lock_;
  Address address_;
  Clock clock_;
  // The table is of a fixed size. Addresses that have met in it share this clock, which can hide a
  // race but never invent one.
  Clock evicted_;
};

void fence(Thread& thread, Order order);

// For locks, and whatever else the library does out of sight.
void acquire(Address address);
void release(Address address);

}  // namespace hotloop::explain
