#include "benchmark_thread.h"

#include <new>
#include <stdexcept>

#include "clock.h"
#include "host.h"
#include "recorder.h"

namespace hotloop::harness {

BenchmarkThread::BenchmarkThread(const Point& sampled, SampleBarrier& barrier,
                                 benchmark::IterationCount iterations, int index)
    : point(sampled), state(*this, iterations, index, sampled.threads), barrier_(barrier) {}

void BenchmarkThread::run() {
  bool out_of_memory = false;
  in_benchmark = true;
  try {
    point.variant->Run(state);
  } catch (const std::bad_alloc&) {
    out_of_memory = true;
  } catch (const std::length_error&) {
    out_of_memory = true;  // A container was asked for more elements than it can count.
  }
  in_benchmark = false;
  if (out_of_memory) {
    skip(Skip::Reason::kMemory, {});
  }
  check_memory();
  if (phase_ != Phase::kFinished && !cancelled()) {
    skip(Skip::Reason::kError,
         phase_ == Phase::kSetUp
             ? "The function has no timed loop. Put the work in `for (auto _ : state) { ... }`."
             : "The function left its timed loop early. Remove the break or return.");
  }
  if (phase_ == Phase::kSetUp) {
    start();
  }
  finish();
}

void BenchmarkThread::start() {
  if (phase_ != Phase::kSetUp) {
    return skip(Skip::Reason::kError,
                "The function has two timed loops. Give each a benchmark of its own.");
  }
  phase_ = Phase::kRunning;
  pin_thread(state.thread_index);
  thread_usage();  // The first reading opens the thread's counters, which is slow.
  barrier_.arrive();
  recorder::enter_loop(state.thread_index);
  thread_usage();  // Brings the process's clock up to date with the wait that has just ended.
  barrier_.start(state.thread_index);
  if (state.thread_index == 0) {
    process_ns -= process_cpu_ns().value_or(0);
  }
  usage.add(thread_usage(), -1);
}

void BenchmarkThread::finish() {
  if (phase_ == Phase::kFinished) {
    return;
  }
  if (phase_ == Phase::kPaused) {
    resume();
  }
  phase_ = Phase::kFinished;
  const Usage at_finish = thread_usage();
  usage.add(at_finish);
  barrier_.finish(state.thread_index);
  if (state.thread_index == 0) {
    const std::int64_t waited_ns = thread_usage().cpu_ns - at_finish.cpu_ns;
    process_ns += process_cpu_ns().value_or(0) - waited_ns;
    recorder::leave_loop(barrier_.started_at(), barrier_.started_at() + barrier_.wall_ns());
  }
  barrier_.leave(state.thread_index);
  unpin_thread();
}

void BenchmarkThread::pause() {
  if (phase_ != Phase::kRunning) {
    return skip(Skip::Reason::kError,
                "The function calls PauseTiming() while the timer is not running. Call it only "
                "inside the timed loop, and follow each call with ResumeTiming().");
  }
  paused_at_ = now_ns();
  const Usage now = thread_usage();
  usage.add(now);
  process_ns += now.cpu_ns;
  phase_ = Phase::kPaused;
  ++pauses;
}

void BenchmarkThread::resume() {
  if (phase_ != Phase::kPaused) {
    return skip(Skip::Reason::kError, "The function calls ResumeTiming() without PauseTiming().");
  }
  phase_ = Phase::kRunning;
  const Usage now = thread_usage();
  usage.add(now, -1);
  process_ns -= now.cpu_ns;
  paused_ns += now_ns() - paused_at_;
}

void BenchmarkThread::skip(Skip::Reason reason, const std::string& message) {
  if (!skipped) {
    skipped = Skip{reason, message};
  }
  if (phase_ == Phase::kSetUp) {
    barrier_.cancel();
  }
}

}  // namespace hotloop::harness
