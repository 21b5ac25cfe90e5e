#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "benchmark/counter.h"
#include "benchmark/statistics.h"
#include "benchmark/utils.h"

namespace hotloop {
namespace harness {
class BenchmarkThread;
}
}  // namespace hotloop

namespace benchmark {

namespace internal {

// `thread_index` and `threads` were fields until Google Benchmark 1.6 and are methods since.
struct FieldOrMethod {
  int value;
  operator int() const { return value; }
  int operator()() const { return value; }
};

}  // namespace internal

// One thread's view of one sample.
class State {
 public:
  struct [[maybe_unused]] Value {};

  // The count lives in the iterator, where it can stay in a register.
  class StateIterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Value;
    using reference = Value;
    using pointer = Value;
    using difference_type = std::ptrdiff_t;

    StateIterator(State* state, IterationCount count) : state_(state), remaining_(count) {}

    BENCHMARK_ALWAYS_INLINE Value operator*() const { return {}; }
    BENCHMARK_ALWAYS_INLINE StateIterator& operator++() {
      --remaining_;
      return *this;
    }
    BENCHMARK_ALWAYS_INLINE bool operator!=(const StateIterator&) const {
      if (__builtin_expect(remaining_ != 0, true)) {
        return true;
      }
      state_->finish_loop();
      return false;
    }

   private:
    State* state_;
    IterationCount remaining_;
  };

  State(hotloop::harness::BenchmarkThread& thread, IterationCount count, int index,
        int thread_count);
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  BENCHMARK_ALWAYS_INLINE StateIterator begin() { return {this, start_loop()}; }
  BENCHMARK_ALWAYS_INLINE StateIterator end() { return {this, 0}; }

  BENCHMARK_ALWAYS_INLINE bool KeepRunning() { return KeepRunningBatch(1); }
  BENCHMARK_ALWAYS_INLINE bool KeepRunningBatch(IterationCount batch) {
    if (__builtin_expect(remaining_ >= batch, true)) {
      remaining_ -= batch;
      return true;
    }
    return first_or_last_batch(batch);
  }

  void PauseTiming();
  void ResumeTiming();
  void SetIterationTime(double seconds);

  void SkipWithError(const std::string& message);
  void SkipWithMessage(const std::string& message);
  bool skipped() const;
  bool error_occurred() const;

  void SetItemsProcessed(std::int64_t items);
  void SetBytesProcessed(std::int64_t bytes);
  std::int64_t items_processed() const;
  std::int64_t bytes_processed() const;
  void SetLabel(const std::string& label);
  void SetComplexityN(ComplexityN n);
  ComplexityN complexity_length_n() const;

  // Inline, because benchmarks call it inside their timed loops.
  BENCHMARK_ALWAYS_INLINE std::int64_t range(std::size_t position = 0) const {
    if (__builtin_expect(position >= argument_count_, false)) {
      missing_argument(position);
    }
    return arguments_[position];
  }
  std::int64_t range_x() const { return range(0); }
  std::int64_t range_y() const { return range(1); }
  std::size_t range_size() const { return argument_count_; }

  IterationCount iterations() const { return started_ ? granted_ - remaining_ : 0; }
  std::string name() const;

  const IterationCount max_iterations;
  const internal::FieldOrMethod thread_index;
  const internal::FieldOrMethod threads;
  UserCounters counters;

 private:
  IterationCount start_loop();
  void finish_loop();
  bool first_or_last_batch(IterationCount batch);
  [[noreturn]] void missing_argument(std::size_t position) const;

  hotloop::harness::BenchmarkThread& thread_;
  const std::int64_t* arguments_;
  std::size_t argument_count_;
  IterationCount granted_ = 0;
  IterationCount remaining_ = 0;
  bool started_ = false;
};

// Pauses the timer for as long as it lives.
class ScopedPauseTiming {
 public:
  explicit ScopedPauseTiming(State& state) : paused_(state) { state.PauseTiming(); }
  ~ScopedPauseTiming() { paused_.ResumeTiming(); }
  BENCHMARK_DISALLOW_COPY_AND_ASSIGN(ScopedPauseTiming);

 private:
  State& paused_;
};

}  // namespace benchmark
