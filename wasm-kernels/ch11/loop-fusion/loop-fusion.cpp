// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
// endregion

// A stereo recording has n samples: left, right, left, right...
unsigned lefts = 0;
unsigned rights = 0;

void two_loops(unsigned n) {
  for (unsigned i = 0; i != n; i += 2) {
    lefts += 1;
  }
  for (unsigned j = 0; j != n; j += 2) {
    rights += 1;
  }
}

void one_loop(unsigned n) {
  for (unsigned k = 0; k != n; k += 2) {
    lefts += 1;
    rights += 1;
  }
}

// region: Timing: count the samples of one recording
template <auto function>
void time_count(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  void (*volatile count)(unsigned) = function;
  const unsigned n = state.range(0);
  for (auto _ : state) {
    lefts = rights = 0;
    count(n);
  }
  hotloop::check(state, lefts);
  hotloop::check(state, rights);
}

void sweep(benchmark::Benchmark* lab) {
  lab->Arg(100)->Arg(1000)->Arg(10'000);
}

BENCHMARK(time_count<two_loops>)->Name("two_loops")->Apply(sweep);
BENCHMARK(time_count<one_loop>)->Name("one_loop")->Apply(sweep);
// endregion
