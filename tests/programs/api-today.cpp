// Google Benchmark's split headers and newer functions, and a main() that uses its flags.
#include <benchmark/benchmark_api.h>
#include <benchmark/export.h>
#include <benchmark/macros.h>
#include <benchmark/managers.h>
#include <benchmark/registration.h>
#include <benchmark/reporter.h>
#include <benchmark/statistics.h>
#include <benchmark/sysinfo.h>
#include <benchmark/types.h>
#include <benchmark/utils.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <thread>

using benchmark::State;

static void idle(State& state) {
  for (auto _ : state) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(idle)->Name("DISABLED_idle");
BENCHMARK(idle)->Name("forgot_n")->Arg(1)->Arg(2)->Complexity();

template <class T>
struct Column : benchmark::Fixture {
  T cell{};
};
BENCHMARK_TEMPLATE_METHOD_F(Column, width)(State& state) {
  idle(state);
  state.counters["width"] = sizeof(Base::cell);
}
BENCHMARK_TEMPLATE_INSTANTIATE_F(Column, width, std::int16_t);
BENCHMARK_TEMPLATE_INSTANTIATE_F(Column, width, double)->Arg(1);

static void scoped(State& state) {
  for (auto _ : state) {
    const benchmark::ScopedPauseTiming pause(state);
  }
}
BENCHMARK(scoped);

static thread_local bool is_ours = false;

struct OwnThread : benchmark::ThreadRunnerBase {
  void RunThreads(const std::function<void(int)>& work) override {
    std::thread([&work] {
      is_ours = true;
      work(0);
    }).join();
  }
};

static void runner(State& state) {
  idle(state);
  state.counters["ours"] = is_ours;
}
BENCHMARK(runner)->ThreadRunner([](int) { return std::make_unique<OwnThread>(); });

struct Profiler : benchmark::ProfilerManager {
  void AfterSetupStart() override {}
  void BeforeTeardownStop() override {}
};

static void run_with(const char* filter) {
  std::printf("%s %zu\n", filter, benchmark::RunSpecifiedBenchmarks(filter));
}

int main() {
  char words[][40] = {"program",
                      "--benchmark_min_time=7x",
                      "mine",
                      "--benchmark_time_unit=us",
                      "--benchmark_context=a=1,b=2",
                      "--benchmark_color=true"};
  char* arguments[] = {words[0], words[1], words[2], words[3], words[4], words[5], nullptr};
  int count = 6;
  benchmark::Initialize(&count, arguments);
  std::printf("left %d %s\n", count, arguments[1]);

  Profiler profiler;
  benchmark::RegisterProfilerManager(&profiler);
  benchmark::RegisterBenchmark("moved", [only = std::make_unique<int>(5)](State& state) {
    idle(state);
    state.counters["held"] = *only;
  });
  run_with("-^(Column|runner)");
  run_with("^(Column|runner)");
  run_with("absent");

  char list[] = "--benchmark_list_tests";
  arguments[1] = list;
  benchmark::Initialize(&count, arguments);
  run_with("all");
}
