// As Quick Bench takes it: no include and no main. The names are hostile on purpose.
static void named(benchmark::State& state) {
  for (auto _ : state) {
    int value = 1;
    benchmark::DoNotOptimize(value);
  }
  state.SetLabel("=1+1");
  state.counters["@SUM(A1)"] = 2;
}
BENCHMARK(named)->Name("<img src=x onerror=alert(1)>");
BENCHMARK(named)->Name("=HYPERLINK(\"x\", \"y\")");
