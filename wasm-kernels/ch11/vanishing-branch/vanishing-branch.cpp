// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <climits>
#include <cstdio>
// endregion

// Each moves an offset past a header of ten bytes.
int warn_after(int offset) {
  const int next = offset + 10;
  if (next < offset) {
    std::puts("It has overflowed.");
  }
  return next;
}

int warn_before(int offset) {
  if (offset > INT_MAX - 10) {
    std::puts("It is about to overflow.");
  }
  return offset + 10;
}

int refuse(int offset) {
  int next = 0;
  if (__builtin_add_overflow(offset, 10, &next)) {
    std::puts("It would overflow.");
    return -1;
  }
  return next;
}

// region: Timing: 1,000 offsets that are nowhere near the limit
template <auto function>
void time_offsets(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  int (*volatile advance)(int) = function;
  int total = 0;
  for (auto _ : state) {
    total = 0;
    for (int offset = 0; offset < 1000; ++offset) {
      total += advance(offset);
    }
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * 1000);
  hotloop::check(state, total);
}

BENCHMARK(time_offsets<warn_after>)->Name("warn_after");
BENCHMARK(time_offsets<warn_before>)->Name("warn_before");
BENCHMARK(time_offsets<refuse>)->Name("refuse");
// endregion
