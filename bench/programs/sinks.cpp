// The same costly calculation, whose result goes to each kind of sink and nowhere else.
#include <benchmark/benchmark.h>

#include <vector>

// Without a loop or a trap in it, so that a browser's optimiser is free to delete it.
template <int kDivisions = 24>
[[gnu::always_inline]] inline double costly(double value) {
  if constexpr (kDivisions == 0) {
    return value;
  } else {
    return costly<kDivisions - 1>(1.7 / value + 1);
  }
}

struct Pair {
  double first;
  double second;
};

template <class Sink>
void feed(benchmark::State& state, Sink sink) {
  double input = 1;
  for (auto _ : state) {
    sink(costly(++input));
  }
}

volatile double really_stored;

BENCHMARK_CAPTURE(feed, volatile store, [](double value) { really_stored = value; });
BENCHMARK_CAPTURE(feed, scalar, [](double value) { benchmark::DoNotOptimize(value); });
BENCHMARK_CAPTURE(feed, temporary, [](double value) { benchmark::DoNotOptimize(value + 1); });
BENCHMARK_CAPTURE(feed, pointer, [](double value) { benchmark::DoNotOptimize(&value); });
BENCHMARK_CAPTURE(feed, struct, [](double value) { benchmark::DoNotOptimize(Pair{1, value}); });
BENCHMARK_CAPTURE(feed, vector, [values = std::vector<double>(4)](double value) mutable {
  values[2] = value;
  benchmark::DoNotOptimize(values);
});
BENCHMARK_CAPTURE(feed, simd vector, [](double value) {
  using Lanes = double __attribute__((vector_size(16)));
  benchmark::DoNotOptimize(Lanes{1, value});
});
// The control: how Google Benchmark itself does it, which WebAssembly does not honour.
BENCHMARK_CAPTURE(feed, inline assembly, [](double value) { asm volatile("" : : "r"(value)); });
