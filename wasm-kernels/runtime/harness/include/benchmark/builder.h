// The class that a registration returns, whose methods set its arguments, threads and timing.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "benchmark/state.h"

namespace hotloop {
namespace harness {
struct Settings;
}
}  // namespace hotloop

namespace benchmark {

// Starts a benchmark's threads in place of the harness. It must call `work` once with each thread's
// index, all at the same time, and return when every call has.
struct ThreadRunnerBase {
  virtual ~ThreadRunnerBase() = default;
  virtual void RunThreads(const std::function<void(int)>& work) = 0;
};
using threadrunner_factory = std::function<std::unique_ptr<ThreadRunnerBase>(int)>;

std::vector<std::int64_t> CreateRange(std::int64_t low, std::int64_t high, int multiplier);
std::vector<std::int64_t> CreateDenseRange(std::int64_t low, std::int64_t high, int step);

// A registered variant, with the arguments and thread counts to sweep it over.
class Benchmark {
 public:
  virtual ~Benchmark();
  virtual void Run(State& state) = 0;

  Benchmark* Name(const std::string& name);
  Benchmark* Unit(TimeUnit unit);

  Benchmark* Arg(std::int64_t value);
  Benchmark* Args(const std::vector<std::int64_t>& values);
  Benchmark* ArgPair(std::int64_t first, std::int64_t second);
  Benchmark* ArgName(const std::string& name);
  Benchmark* ArgNames(const std::vector<std::string>& names);
  Benchmark* ArgsProduct(const std::vector<std::vector<std::int64_t>>& lists);
  Benchmark* Range(std::int64_t low, std::int64_t high);
  Benchmark* Ranges(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges);
  Benchmark* RangePair(std::int64_t low1, std::int64_t high1, std::int64_t low2,
                       std::int64_t high2);
  Benchmark* RangeMultiplier(int multiplier);
  Benchmark* DenseRange(std::int64_t low, std::int64_t high, int step = 1);

  // Overloads for literal arguments, which spare the caller from instantiating the containers.
  Benchmark* Name(const char* name);
  Benchmark* Args(std::initializer_list<std::int64_t> values);
  Benchmark* ArgsProduct(std::initializer_list<std::initializer_list<std::int64_t>> lists);

  Benchmark* Threads(int count);
  Benchmark* ThreadRange(int low, int high);
  Benchmark* DenseThreadRange(int low, int high, int step = 1);
  Benchmark* ThreadPerCpu();
  Benchmark* ThreadRunner(threadrunner_factory factory);

  Benchmark* Setup(callback_function callback);
  Benchmark* Teardown(callback_function callback);
  template <class Configure>
  Benchmark* Apply(Configure&& configure) {
    configure(this);
    return this;
  }

  Benchmark* Iterations(IterationCount count);
  Benchmark* UseRealTime();
  Benchmark* UseManualTime();
  Benchmark* MeasureProcessCPUTime();
  Benchmark* Complexity(BigO complexity = oAuto);
  Benchmark* Complexity(BigOFunc* complexity);

  // The host decides how long to warm up, how many samples to take and how to summarise them.
  // These change at most a row's name, and the run says that it ignores them.
  Benchmark* MinTime(double seconds);
  Benchmark* MinWarmUpTime(double seconds);
  Benchmark* Repetitions(int count);
  Benchmark* ComputeStatistics(const std::string& name, StatisticsFunc*, StatisticUnit = kTime);

  // A row is always an aggregate of its samples.
  Benchmark* ReportAggregatesOnly(bool = true) { return this; }
  Benchmark* DisplayAggregatesOnly(bool = true) { return this; }

  const char* GetName() const;
  TimeUnit GetTimeUnit() const;
  // How many arguments a row has, or -1 if nothing has said yet.
  int ArgsCnt() const;
  const char* GetArgName(int position) const;
  const hotloop::harness::Settings& settings() const { return *settings_; }

 protected:
  explicit Benchmark(const std::string& name);
  void SetName(const std::string& name) { Name(name); }

 private:
  hotloop::harness::Settings* settings_;
};

class Fixture : public Benchmark {
 public:
  Fixture() : Benchmark("") {}
  void Run(State& state) override;

  virtual void SetUp(const State&) {}
  virtual void TearDown(const State&) {}
  virtual void SetUp(State& state) { SetUp(static_cast<const State&>(state)); }
  virtual void TearDown(State& state) { TearDown(static_cast<const State&>(state)); }

 protected:
  virtual void BenchmarkCase(State& state) = 0;
};

namespace internal {

using Benchmark = ::benchmark::Benchmark;
using threadrunner_factory = ::benchmark::threadrunner_factory;
using Function = void(State&);

// Takes ownership.
Benchmark* RegisterBenchmarkInternal(Benchmark* benchmark);
Benchmark* RegisterBenchmarkInternal(std::unique_ptr<Benchmark> benchmark);

template <class Callable>
class CallableBenchmark : public Benchmark {
 public:
  CallableBenchmark(const std::string& name, Callable callable)
      : Benchmark(name), callable_(std::move(callable)) {}
  void Run(State& state) override { callable_(state); }

 private:
  Callable callable_;
};

using FunctionBenchmark = CallableBenchmark<Function*>;

// BENCHMARK calls this. It is not a template and takes no std::string, which keeps a lab's object
// file small and quick to compile.
Benchmark* register_function(const char* name, Function* function);

}  // namespace internal

inline Benchmark* RegisterBenchmark(const std::string& name, internal::Function* function) {
  return internal::register_function(name.c_str(), function);
}

template <class Callable, class... Extra>
Benchmark* RegisterBenchmark(const std::string& name, Callable callable, Extra... extra) {
  auto bound = [function = std::move(callable), extra...](State& state) mutable {
    function(state, extra...);
  };
  return internal::RegisterBenchmarkInternal(
      new internal::CallableBenchmark<decltype(bound)>(name, std::move(bound)));
}

void ClearRegisteredBenchmarks();

}  // namespace benchmark
