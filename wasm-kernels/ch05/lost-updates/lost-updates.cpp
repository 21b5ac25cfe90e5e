// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

constexpr int kViews = 1000;
// endregion

std::atomic<std::uint64_t> views;

// Wrong on purpose: an atomic load, and then an atomic store.
void assign() {
  views = views + 1;
}

void increment() {
  ++views;
}

// Every thread runs this. They start the timed loop together, and
// none goes past its end until all have finished.
template <void (*kCountView)()>
void count(benchmark::State& state) {
  if (state.thread_index() == 0) {
    views = 0;
  }
  for (auto _ : state) {
    for (int i = 0; i < kViews; ++i) {
      kCountView();
    }
  }
  state.SetItemsProcessed(state.iterations() * kViews);

  if (state.thread_index() == 0) {
    const double made = state.iterations() * kViews * state.threads();
    const double counted = views;
    state.counters["lost_percent"] = 100 * (made - counted) / made;
    // Losses are the point, so this rejects only a count too high.
    hotloop::check(state, std::max(made, counted));
  }
}

// region: Timing: both ways, from one thread to all of your cores
BENCHMARK(count<assign>)
    ->Name("assign")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(count<increment>)
    ->Name("increment")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
