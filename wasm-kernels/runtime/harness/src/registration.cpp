// The builder methods of benchmark::Benchmark.
#include <algorithm>
#include <limits>

#include "benchmark/program.h"
#include "benchmark/sysinfo.h"
#include "flags.h"
#include "host.h"
#include "registry.h"

namespace benchmark {
namespace {

using hotloop::harness::require_point_count;
using Values = std::vector<std::int64_t>;

void require(bool condition, const char* message) {
  if (!condition) {
    hotloop::harness::fail("input", message);
  }
}

// The powers of `multiplier` from `low` to `high`, both at least 0.
Values powers_within(std::int64_t low, std::int64_t high, int multiplier) {
  Values powers;
  for (std::int64_t power = 1; power <= high; power *= multiplier) {
    if (power >= low) {
      powers.push_back(power);
    }
    if (power > std::numeric_limits<std::int64_t>::max() / multiplier) {
      break;
    }
  }
  return powers;
}

}  // namespace

// Returns both ends, and between them zero and every power of the multiplier, of either sign.
Values CreateRange(std::int64_t low, std::int64_t high, int multiplier) {
  require(low <= high, "A range must not end below its start. Did a constant overflow?");
  require(multiplier >= 2, "A range's multiplier must be 2 or more.");
  Values values = powers_within(low, high, multiplier);
  if (low < 0) {
    const std::int64_t nearest = high < 0 ? -(high + 1) : 0;
    for (const std::int64_t power : powers_within(nearest + 1, -(low + 1), multiplier)) {
      values.push_back(-power);
    }
    if (high > 0) {
      values.push_back(0);
    }
  }
  values.insert(values.end(), {low, high});
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

Values CreateDenseRange(std::int64_t low, std::int64_t high, int step) {
  require(low <= high, "A dense range must not end below its start.");
  require(step >= 1, "A dense range's step must be 1 or more.");
  Values values;
  for (std::int64_t value = low; value <= high; value += step) {
    values.push_back(value);
    require_point_count(values.size());
  }
  return values;
}

Benchmark::Benchmark(const std::string& name) : settings_(new hotloop::harness::Settings) {
  settings_->name = name;
}

Benchmark::~Benchmark() {
  delete settings_;
}

const char* Benchmark::GetName() const {
  return settings_->name.c_str();
}

TimeUnit Benchmark::GetTimeUnit() const {
  return settings_->unit.value_or(GetDefaultTimeUnit());
}

int Benchmark::ArgsCnt() const {
  if (!settings_->arguments.empty()) {
    return static_cast<int>(settings_->arguments.front().size());
  }
  return settings_->argument_names.empty() ? -1
                                           : static_cast<int>(settings_->argument_names.size());
}

const char* Benchmark::GetArgName(int position) const {
  require(static_cast<std::size_t>(position) < settings_->argument_names.size(),
          "GetArgName() was asked for an argument that has no name.");
  return settings_->argument_names[position].c_str();
}

Benchmark* Benchmark::Name(const std::string& name) {
  settings_->name = name;
  return this;
}

Benchmark* Benchmark::Unit(TimeUnit unit) {
  settings_->unit = unit;
  return this;
}

Benchmark* Benchmark::Arg(std::int64_t value) {
  return Args({value});
}

Benchmark* Benchmark::Args(const Values& values) {
  settings_->arguments.push_back(values);
  require_point_count(settings_->arguments.size());
  return this;
}

Benchmark* Benchmark::ArgPair(std::int64_t first, std::int64_t second) {
  return Args({first, second});
}

Benchmark* Benchmark::ArgName(const std::string& name) {
  return ArgNames({name});
}

Benchmark* Benchmark::ArgNames(const std::vector<std::string>& names) {
  settings_->argument_names = names;
  return this;
}

// The first list varies fastest, as in Google Benchmark.
Benchmark* Benchmark::ArgsProduct(const std::vector<Values>& lists) {
  std::size_t total = 1;
  for (const Values& list : lists) {
    require_point_count(list.size());
    require_point_count(total *= list.size());
  }
  for (std::size_t combination = 0; combination < total; ++combination) {
    Values values;
    std::size_t rest = combination;
    for (const Values& list : lists) {
      values.push_back(list[rest % list.size()]);
      rest /= list.size();
    }
    Args(values);
  }
  return this;
}

Benchmark* Benchmark::Range(std::int64_t low, std::int64_t high) {
  return Ranges({{low, high}});
}

Benchmark* Benchmark::Ranges(const std::vector<std::pair<std::int64_t, std::int64_t>>& ranges) {
  std::vector<Values> lists;
  for (const auto& [low, high] : ranges) {
    lists.push_back(CreateRange(low, high, settings_->range_multiplier));
  }
  return ArgsProduct(lists);
}

Benchmark* Benchmark::RangePair(std::int64_t low1, std::int64_t high1, std::int64_t low2,
                                std::int64_t high2) {
  return Ranges({{low1, high1}, {low2, high2}});
}

Benchmark* Benchmark::RangeMultiplier(int multiplier) {
  settings_->range_multiplier = multiplier;
  return this;
}

Benchmark* Benchmark::DenseRange(std::int64_t low, std::int64_t high, int step) {
  return ArgsProduct({CreateDenseRange(low, high, step)});
}

Benchmark* Benchmark::Name(const char* name) {
  return Name(std::string(name));
}

Benchmark* Benchmark::Args(std::initializer_list<std::int64_t> values) {
  return Args(Values(values));
}

Benchmark* Benchmark::ArgsProduct(
    std::initializer_list<std::initializer_list<std::int64_t>> lists) {
  return ArgsProduct(std::vector<Values>(lists.begin(), lists.end()));
}

Benchmark* Benchmark::Threads(int count) {
  require(count >= 1, "A benchmark needs at least one thread.");
  settings_->thread_counts.push_back(count);
  return this;
}

Benchmark* Benchmark::ThreadRange(int low, int high) {
  for (const std::int64_t count : CreateRange(low, high, 2)) {
    Threads(static_cast<int>(count));
  }
  return this;
}

Benchmark* Benchmark::DenseThreadRange(int low, int high, int step) {
  for (const std::int64_t count : CreateDenseRange(low, high, step)) {
    if (count < high) {
      Threads(static_cast<int>(count));
    }
  }
  return Threads(high);
}

Benchmark* Benchmark::ThreadPerCpu() {
  return Threads(CPUInfo::Get().num_cpus);
}

Benchmark* Benchmark::ThreadRunner(threadrunner_factory factory) {
  settings_->thread_runner = std::move(factory);
  return this;
}

Benchmark* Benchmark::Setup(callback_function callback) {
  settings_->setup = std::move(callback);
  return this;
}

Benchmark* Benchmark::Teardown(callback_function callback) {
  settings_->teardown = std::move(callback);
  return this;
}

Benchmark* Benchmark::Iterations(IterationCount count) {
  require(count >= 1, "Iterations() needs a count of 1 or more.");
  settings_->iterations = count;
  return this;
}

Benchmark* Benchmark::UseRealTime() {
  settings_->real_time = true;
  return this;
}

Benchmark* Benchmark::UseManualTime() {
  settings_->manual_time = true;
  return this;
}

Benchmark* Benchmark::MeasureProcessCPUTime() {
  settings_->process_time = true;
  return this;
}

Benchmark* Benchmark::Complexity(BigO complexity) {
  if (complexity != oNone && !hotloop::harness::has_host()) {
    hotloop::harness::flags().ignored.insert("Complexity()");  // Only the host fits curves.
  }
  settings_->complexity = complexity;
  return this;
}

Benchmark* Benchmark::Complexity(BigOFunc* complexity) {
  settings_->complexity_function = complexity;
  return Complexity(oLambda);
}

Benchmark* Benchmark::MinTime(double seconds) {
  hotloop::harness::flags().ignored.insert("MinTime()");
  settings_->min_time = seconds;
  return this;
}

Benchmark* Benchmark::MinWarmUpTime(double seconds) {
  hotloop::harness::flags().ignored.insert("MinWarmUpTime()");
  settings_->min_warmup_time = seconds;
  return this;
}

Benchmark* Benchmark::Repetitions(int count) {
  hotloop::harness::flags().ignored.insert("Repetitions()");
  settings_->repetitions = count;
  return this;
}

Benchmark* Benchmark::ComputeStatistics(const std::string&, StatisticsFunc*, StatisticUnit) {
  hotloop::harness::flags().ignored.insert("ComputeStatistics()");
  return this;
}

void Fixture::Run(State& state) {
  SetUp(state);
  BenchmarkCase(state);
  TearDown(state);
}

}  // namespace benchmark
