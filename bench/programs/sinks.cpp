// The same costly calculation, whose result goes to each kind of sink and nowhere else.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

using Word = std::uint64_t;

// Integers, with no loop and no trap, so that a browser's optimiser is free to delete it.
template <int kRounds = 48>
[[gnu::always_inline]] inline Word costly(Word value) {
  if constexpr (kRounds == 0) {
    return value;
  } else {
    return costly<kRounds - 1>((value ^ (value >> 29)) * 0xbf58476d1ce4e5b9);
  }
}

struct Pair {
  Word first;
  Word second;
};

template <class Sink>
void feed(benchmark::State& state, Sink sink) {
  Word input = 1;
  for (auto _ : state) {
    sink(costly(++input));
  }
}

volatile Word really_stored;

BENCHMARK_CAPTURE(feed, volatile store, [](Word value) { really_stored = value; });
BENCHMARK_CAPTURE(feed, scalar, [](Word value) { benchmark::DoNotOptimize(value); });
BENCHMARK_CAPTURE(feed, temporary, [](Word value) { benchmark::DoNotOptimize(value + 1); });
BENCHMARK_CAPTURE(feed, pointer, [](Word value) { benchmark::DoNotOptimize(&value); });
BENCHMARK_CAPTURE(feed, struct, [](Word value) { benchmark::DoNotOptimize(Pair{1, value}); });
BENCHMARK_CAPTURE(feed, vector, [values = std::vector<Word>(4)](Word value) mutable {
  values[2] = value;
  benchmark::DoNotOptimize(values);
});
BENCHMARK_CAPTURE(feed, simd vector, [](Word value) {
  using Lanes = Word __attribute__((vector_size(16)));
  benchmark::DoNotOptimize(Lanes{1, value});
});
// The control: how Google Benchmark itself does it, which WebAssembly does not honour.
BENCHMARK_CAPTURE(feed, inline assembly, [](Word value) { asm volatile("" : : "r"(value)); });
