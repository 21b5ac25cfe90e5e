#include "benchmark/state.h"

#include "benchmark_thread.h"
#include "host.h"

namespace benchmark {
namespace {

using Reason = hotloop::harness::Skip::Reason;

std::int64_t counter_or_zero(const UserCounters& counters, const char* name) {
  const auto found = counters.find(name);
  return found == counters.end() ? 0 : static_cast<std::int64_t>(found->second.value);
}

}  // namespace

Counter& UserCounters::operator[](const std::string& name) {
  return map::operator[](name);
}

Counter& UserCounters::operator[](const char* name) {
  return map::operator[](name);
}

State::State(hotloop::harness::BenchmarkThread& thread, IterationCount count, int index,
             int thread_count)
    : max_iterations(count),
      thread_index{index},
      threads{thread_count},
      thread_(thread),
      arguments_(thread.point.arguments.data()),
      argument_count_(thread.point.arguments.size()) {}

IterationCount State::start_loop() {
  thread_.start();
  started_ = true;
  granted_ = thread_.cancelled() ? 0 : max_iterations;
  return granted_;
}

void State::finish_loop() {
  thread_.finish();
}

bool State::first_or_last_batch(IterationCount batch) {
  if (!started_) {
    remaining_ = start_loop();
  }
  if (remaining_ == 0) {
    finish_loop();
    return false;
  }
  // A last batch that is larger than what is left still runs whole, and is counted whole.
  if (remaining_ < batch) {
    granted_ += batch - remaining_;
    remaining_ = batch;
  }
  remaining_ -= batch;
  return true;
}

void State::missing_argument(std::size_t position) const {
  hotloop::harness::fail(
      "input", thread_.point.name() + " reads state.range(" + std::to_string(position) +
                   "), but was registered without that argument. Add ->Arg() or ->Args().");
}

void State::PauseTiming() {
  thread_.pause();
}

void State::ResumeTiming() {
  thread_.resume();
}

void State::SetIterationTime(double seconds) {
  thread_.manual_seconds += seconds;
}

void State::SkipWithError(const std::string& message) {
  thread_.skip(Reason::kError, message);
  remaining_ = 0;
}

void State::SkipWithMessage(const std::string& message) {
  thread_.skip(Reason::kMessage, message);
  remaining_ = 0;
}

bool State::skipped() const {
  return thread_.skipped.has_value();
}

bool State::error_occurred() const {
  return skipped() && thread_.skipped->reason != Reason::kMessage;
}

void State::SetItemsProcessed(std::int64_t items) {
  counters["items_per_second"] = Counter(static_cast<double>(items), Counter::kIsRate);
}

void State::SetBytesProcessed(std::int64_t bytes) {
  counters["bytes_per_second"] =
      Counter(static_cast<double>(bytes), Counter::kIsRate, Counter::kIs1024);
}

std::int64_t State::items_processed() const {
  return counter_or_zero(counters, "items_per_second");
}

std::int64_t State::bytes_processed() const {
  return counter_or_zero(counters, "bytes_per_second");
}

void State::SetLabel(const std::string& label) {
  thread_.label = label;
}

void State::SetComplexityN(ComplexityN n) {
  thread_.complexity_n = n;
}

ComplexityN State::complexity_length_n() const {
  return thread_.complexity_n;
}

std::string State::name() const {
  return thread_.point.variant->GetName();
}

}  // namespace benchmark
