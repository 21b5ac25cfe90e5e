#include "benchmark/state.h"

#include "host.h"
#include "lane.h"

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

State::State(hotloop::harness::Lane& lane, IterationCount count, int index, int thread_count)
    : max_iterations(count),
      thread_index{index},
      threads{thread_count},
      lane_(lane),
      arguments_(lane.point.arguments.data()),
      argument_count_(lane.point.arguments.size()) {}

IterationCount State::start_loop() {
  lane_.start();
  started_ = true;
  granted_ = lane_.cancelled() ? 0 : max_iterations;
  return granted_;
}

void State::finish_loop() {
  lane_.finish();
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
      "input", lane_.point.name() + " reads state.range(" + std::to_string(position) +
                   "), but was registered without that argument. Add ->Arg() or ->Args().");
}

void State::PauseTiming() {
  lane_.pause();
}

void State::ResumeTiming() {
  lane_.resume();
}

void State::SetIterationTime(double seconds) {
  lane_.manual_seconds += seconds;
}

void State::SkipWithError(const std::string& message) {
  lane_.skip(Reason::kError, message);
  remaining_ = 0;
}

void State::SkipWithMessage(const std::string& message) {
  lane_.skip(Reason::kMessage, message);
  remaining_ = 0;
}

bool State::skipped() const {
  return lane_.skipped.has_value();
}

bool State::error_occurred() const {
  return skipped() && lane_.skipped->reason != Reason::kMessage;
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
  lane_.label = label;
}

void State::SetComplexityN(ComplexityN n) {
  lane_.complexity_n = n;
}

ComplexityN State::complexity_length_n() const {
  return lane_.complexity_n;
}

std::string State::name() const {
  return lane_.point.variant->GetName();
}

}  // namespace benchmark
