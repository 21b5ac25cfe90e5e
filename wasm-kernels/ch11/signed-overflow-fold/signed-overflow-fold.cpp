// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <limits>
// endregion

// Each says whether there is a number after x.
bool grows_signed(int x) {
  return x + 1 > x;
}

bool grows_unsigned(unsigned x) {
  return x + 1 > x;
}

// For comparison.
bool always_true(int) {
  return true;
}

// How far the inputs stay below the largest value of their type.
constexpr int kMargin = 1;

// region: Timing: ask each about 1,000 very large numbers
template <class Number, auto function>
void time_asking(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  bool (*volatile grows)(Number) = function;
  const Number top = std::numeric_limits<Number>::max() - kMargin;
  int yes = 0;
  for (auto _ : state) {
    yes = 0;
    for (int below = 0; below < 1000; ++below) {
      yes += grows(top - below);
    }
    benchmark::DoNotOptimize(yes);
  }
  state.SetItemsProcessed(state.iterations() * 1000);
  hotloop::check(state, yes);
}

BENCHMARK(time_asking<unsigned, grows_unsigned>)->Name("unsigned");
BENCHMARK(time_asking<int, grows_signed>)->Name("signed");
BENCHMARK(time_asking<int, always_true>)->Name("always_true");
// endregion
