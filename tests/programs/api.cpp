// Google Benchmark as people write it, in old spellings and new. Counters report what each saw.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

static void plain(benchmark::State& state) {
  double loops = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(++loops);
  }
  state.counters["loops"] = loops;
}
BENCHMARK(plain);
BENCHMARK(plain)->Name("range")->Range(8, 1000);
BENCHMARK(plain)->Name("signed")->RangeMultiplier(4)->Range(-5, 4);
BENCHMARK(plain)->Name("dense")->DenseRange(0, 4, 2);
BENCHMARK(plain)->Name("ranges")->Ranges({{1, 2}, {4, 8}});
BENCHMARK(plain)->Name("product")->ArgsProduct({benchmark::CreateRange(1, 2, 2), {7}});
BENCHMARK(plain)->Name("named")->ArgNames({"rows", ""})->ArgPair(3, 4);
BENCHMARK(plain)->Name("wide")->Arg(1LL << 40);
BENCHMARK(plain)->Name("fixed")->Iterations(9)->Unit(benchmark::kMillisecond);
BENCHMARK(plain)
    ->Name("tuned")
    ->MinTime(0.5)
    ->Repetitions(3)
    ->ReportAggregatesOnly()
    ->UseRealTime();
BENCHMARK(plain)->Name("team")->DenseThreadRange(1, 4, 2);

static void configure(benchmark::internal::Benchmark* benchmark) {
  benchmark->Args({5, 6});
}
BENCHMARK(plain)->Name("applied")->Apply(configure);

static void keep_running(benchmark::State& state) {
  while (state.KeepRunning()) {
    ++state.counters["loops"];
  }
  state.counters["argument"] = state.range_x();
  state.SetLabel("a \"label\"\n");
  state.SetBytesProcessed(state.iterations() * 8);
}
BENCHMARK(keep_running)->Arg(42);

static void batches(benchmark::State& state) {
  while (state.KeepRunningBatch(4)) {
    state.counters["loops"] += 4;
  }
}
BENCHMARK(batches);

template <class Element, int kCount = 1>
static void sized(benchmark::State& state) {
  for (auto _ : state) {
  }
  state.counters["bytes"] = sizeof(Element) * kCount;
}
BENCHMARK_TEMPLATE(sized, short);
BENCHMARK_TEMPLATE2(sized, short, 3);
BENCHMARK(sized<int, 5>);

static void captured(benchmark::State& state, const std::string& text, int extra) {
  for (auto _ : state) {
  }
  state.counters["length"] = text.size() + extra;
}
BENCHMARK_CAPTURE(captured, greeting, std::string("hello"), 10);

class Filled : public benchmark::Fixture {
 public:
  void SetUp(const benchmark::State&) override { values.assign(3, 1); }
  void TearDown(const benchmark::State&) override { values.clear(); }
  std::vector<int> values;
};
BENCHMARK_F(Filled, direct)(benchmark::State& state) {
  for (auto _ : state) {
  }
  state.counters["size"] = values.size();
}
BENCHMARK_DEFINE_F(Filled, later)(benchmark::State& state) {
  plain(state);
}
BENCHMARK_REGISTER_F(Filled, later)->Arg(1);

template <class Element>
class Typed : public benchmark::Fixture {};
BENCHMARK_TEMPLATE_F(Typed, ints, int)(benchmark::State& state) {
  plain(state);
}

static void threaded(benchmark::State& state) {
  for (auto _ : state) {
  }
  state.counters["as field"] = state.thread_index + state.threads;
  state.counters["as method"] = state.thread_index() + state.threads();
  state.counters["first"] = state.thread_index == 0;
}
BENCHMARK(threaded)->Threads(3);

static void paused(benchmark::State& state) {
  for (auto _ : state) {
    state.PauseTiming();
    state.ResumeTiming();
  }
}
BENCHMARK(paused);

static void manual(benchmark::State& state) {
  for (auto _ : state) {
    state.SetIterationTime(0.25);
  }
}
BENCHMARK(manual)->UseManualTime();

static int set_ups = 0;
static void hooked(benchmark::State& state) {
  for (auto _ : state) {
  }
  state.counters["set-ups"] = set_ups;
}
BENCHMARK(hooked)->Threads(2)->Setup([](const benchmark::State&) { ++set_ups; });

static void refused(benchmark::State& state) {
  if (state.thread_index() == 1) {
    state.SkipWithError("no input");
    return;
  }
  for (auto _ : state) {
  }
}
BENCHMARK(refused)->Threads(2);

static void declined(benchmark::State& state) {
  for (auto _ : state) {
    state.SkipWithMessage("not today");
    break;
  }
}
BENCHMARK(declined);

static void no_loop(benchmark::State&) {}
BENCHMARK(no_loop);

int main(int argc, char** argv) {
  benchmark::RegisterBenchmark("at run time", captured, std::string("abc"), 1)->Arg(2);
  benchmark::RegisterBenchmark("lambda", [](benchmark::State& state) { plain(state); });
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 1;
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
