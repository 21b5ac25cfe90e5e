#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "benchmark/state.h"
#include "registry.h"
#include "sample_barrier.h"
#include "usage.h"

namespace hotloop::harness {

struct Skip {
  enum class Reason { kMessage, kError, kMemory, kThreads };
  Reason reason;
  std::string message;
};

// One thread's part of one sample: the private side of its benchmark::State. It is aligned so that
// the harness adds no false sharing of its own.
class alignas(256) BenchmarkThread {
 public:
  BenchmarkThread(const Point& sampled, SampleBarrier& barrier,
                  benchmark::IterationCount iterations, int index);

  // Calls the benchmark function. The thread passes the start and finish barriers even if the
  // function skips, returns early or runs out of memory.
  void run();

  void start();
  void finish();
  void pause();
  void resume();
  void skip(Skip::Reason reason, const std::string& message);
  bool cancelled() const { return skipped.has_value() || barrier_.cancelled(); }

  // Whether this thread is inside a benchmark function, where std::bad_alloc skips the point.
  static inline thread_local bool in_benchmark = false;

  const Point& point;
  benchmark::State state;
  std::optional<Skip> skipped;
  std::string label;
  benchmark::ComplexityN complexity_n = 0;
  std::int64_t paused_ns = 0;
  std::int64_t pauses = 0;
  Usage usage;
  // This thread's contribution to the process's CPU time. Thread 0 reads the process's clock, and
  // every thread subtracts what it used while paused or waiting.
  std::int64_t process_ns = 0;
  double manual_seconds = 0;

 private:
  enum class Phase { kSetUp, kRunning, kPaused, kFinished };

  SampleBarrier& barrier_;
  Phase phase_ = Phase::kSetUp;
  std::int64_t paused_at_ = 0;
};

}  // namespace hotloop::harness
