// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>

constexpr unsigned kWrites = 10'000;
// endregion

constexpr unsigned kSlots = 1024;

// Two ways to step to the next slot of a ring buffer.
unsigned modulo(unsigned slot, unsigned size) {
  return (slot + 1) % size;
}

unsigned compare(unsigned slot, unsigned size) {
  return slot + 1 == size ? 0 : slot + 1;
}

template <auto next, bool kHideSize>
void time_ring(benchmark::State& state) {
  static std::array<unsigned, kSlots> ring;
  unsigned size = kSlots;
  if constexpr (kHideSize) {
    benchmark::DoNotOptimize(size);  // As if read from a file.
  }
  for (auto _ : state) {
    unsigned slot = 0;
    for (unsigned value = 0; value < kWrites; ++value) {
      ring[slot] = value;
      slot = next(slot, size);
    }
    benchmark::DoNotOptimize(ring);
  }
  state.SetItemsProcessed(state.iterations() * kWrites);
  hotloop::check(state, ring);
}

BENCHMARK(time_ring<modulo, false>)->Name("modulo_known");
BENCHMARK(time_ring<compare, false>)->Name("compare_known");
BENCHMARK(time_ring<modulo, true>)->Name("modulo_hidden");
BENCHMARK(time_ring<compare, true>)->Name("compare_hidden");
