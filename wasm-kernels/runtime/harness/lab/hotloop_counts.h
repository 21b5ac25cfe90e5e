// Counts allocations, copies and moves, for a lab whose time they explain. It replaces operator
// new, so include it in one file only. Each thread has its own counts, so counting causes no
// contention.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <new>

namespace hotloop {

struct Tally {
  std::uint64_t allocations = 0;
  std::uint64_t allocated_bytes = 0;
  std::uint64_t copies = 0;
  std::uint64_t moves = 0;
};

// All that this thread has done so far.
inline thread_local Tally tally;

// A member or a base class that counts each copy and move of the object that holds it.
struct Counted {
  Counted() = default;
  Counted(const Counted&) noexcept { ++tally.copies; }
  Counted(Counted&&) noexcept { ++tally.moves; }
  Counted& operator=(const Counted&) noexcept {
    ++tally.copies;
    return *this;
  }
  Counted& operator=(Counted&&) noexcept {
    ++tally.moves;
    return *this;
  }
};

// Construct a Counts just before the timed loop, and report just after the loop.
class Counts {
 public:
  // Sets the counters `allocations` and `allocated_bytes`, for each of an iteration's `items`.
  void report_allocations(benchmark::State& state, double items = 1) const {
    const Tally now = tally;
    report(state, "allocations", now.allocations - start_.allocations, items);
    report(state, "allocated_bytes", now.allocated_bytes - start_.allocated_bytes, items);
  }

  // Sets the counters `copies` and `moves`, in the same way.
  void report_copies(benchmark::State& state, double items = 1) const {
    report(state, "copies", tally.copies - start_.copies, items);
    report(state, "moves", tally.moves - start_.moves, items);
  }

 private:
  // Setting a counter allocates, so the tally is restored afterwards.
  static void report(benchmark::State& state, const char* name, std::uint64_t count, double items) {
    const Tally before = tally;
    const double each = static_cast<double>(count) / static_cast<double>(state.iterations());
    state.counters[name] = benchmark::Counter(each / items, benchmark::Counter::kAvgThreads);
    tally = before;
  }

  Tally start_ = tally;
};

}  // namespace hotloop

// Not inlined, or GCC would see memory from `new` go to free, and warn.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++hotloop::tally.allocations;
  hotloop::tally.allocated_bytes += bytes;
  if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) {
    return memory;
  }
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}
