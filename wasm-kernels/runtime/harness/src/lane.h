#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "benchmark/state.h"
#include "catalogue.h"
#include "meter.h"
#include "race.h"

namespace hotloop::harness {

struct Skip {
  enum class Reason { kMessage, kError, kMemory };
  Reason reason;
  std::string message;
};

// One thread's part of one sample: the private side of its benchmark::State. It is aligned so that
// the harness adds no false sharing of its own.
class alignas(256) Lane {
 public:
  Lane(const Point& sampled, Race& race, benchmark::IterationCount iterations, int index);

  // Calls the benchmark function, and sees this thread across both lines whatever that does.
  void run();

  void start();
  void finish();
  void pause();
  void resume();
  void skip(Skip::Reason reason, const std::string& message);
  bool cancelled() const { return skipped.has_value() || race_.called_off(); }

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
  // This lane's term in the process's CPU time. Lane 0 reads that clock, and each takes away what
  // it used while it was paused or waiting.
  std::int64_t process_ns = 0;
  double manual_seconds = 0;

 private:
  enum class Phase { kSetUp, kRunning, kPaused, kFinished };

  Race& race_;
  Phase phase_ = Phase::kSetUp;
  std::int64_t paused_at_ = 0;
};

}  // namespace hotloop::harness
