// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
// endregion

// Weak, so the compiler may assume nothing about their bodies.
[[gnu::weak]] void log_value(int) {}
[[gnu::weak]] void log_reference(const int&) {}

// Each logs the number after x, and says whether it is the larger.
bool by_value(int x) {
  int next = x + 1;
  log_value(next);
  return next > x;
}

bool by_reference(int x) {
  int next = x + 1;
  log_reference(next);
  return next > x;
}

// region: Timing: ask each about 1,000 small numbers
template <auto function>
void time_asking(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  bool (*volatile grows)(int) = function;
  int yes = 0;
  for (auto _ : state) {
    yes = 0;
    for (int x = 0; x < 1000; ++x) {
      yes += grows(x);
    }
    benchmark::DoNotOptimize(yes);
  }
  state.SetItemsProcessed(state.iterations() * 1000);
  hotloop::check(state, yes);
}

BENCHMARK(time_asking<by_reference>)->Name("by_reference");
BENCHMARK(time_asking<by_value>)->Name("by_value");
// endregion
