// What the files beside this one are the results of, each from the Google Benchmark in its name:
//   program --benchmark_repetitions=3 --benchmark_out=FILE
// with the host's name taken out. Its times are set by hand, so the right reading is known.
#include <benchmark/benchmark.h>

#include <cmath>

// An iteration takes each thread 2 microseconds for each unit of the argument, and has 10 items.
void paced(benchmark::State& state) {
  for (auto _ : state) {
    state.SetIterationTime(2e-6 * state.range(0));
  }
  state.SetItemsProcessed(10 * state.iterations());
  state.counters["undefined"] = std::nan("");
  state.counters["endless"] = -HUGE_VAL;
  state.SetLabel("NaN, \"inf\"");
}
BENCHMARK(paced)->Arg(3)->ArgName("n")->Threads(1)->Threads(2)->UseManualTime()->Iterations(100);
BENCHMARK(paced)
    ->Name("in_ms")
    ->Arg(6)
    ->UseManualTime()
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond)
    ->ReportAggregatesOnly();

void broken(benchmark::State& state) {
  state.SkipWithError("no <disk>");
}
BENCHMARK(broken);

BENCHMARK_MAIN();
