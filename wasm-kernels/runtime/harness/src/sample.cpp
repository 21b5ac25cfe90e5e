#include "sample.h"

#include <deque>

#include "host.h"

namespace hotloop::harness {
namespace {

using BenchmarkThreads = std::deque<BenchmarkThread>;

Sample skipped_sample(const Skip& skip) {
  Sample sample;
  sample.skipped = skip;
  return sample;
}

Sample add_up(const BenchmarkThreads& threads, const SampleBarrier& barrier) {
  const BenchmarkThread& first = threads.front();
  const double count = first.point.threads;
  Sample sample;
  double paused_ns = 0;
  double manual_ns = 0;
  std::int64_t process_ns = 0;
  for (const BenchmarkThread& thread : threads) {
    sample.iterations += static_cast<double>(thread.state.iterations());
    sample.pauses_per_thread += static_cast<double>(thread.pauses) / count;
    sample.usage.add(thread.usage);
    paused_ns += static_cast<double>(thread.paused_ns) / count;
    manual_ns += thread.manual_seconds * 1e9 / count;
    process_ns += thread.process_ns;
    for (const auto& [name, counter] : thread.state.counters) {
      const auto [sum, is_first] = sample.counters.emplace(name, counter);
      sum->second.value += is_first ? 0 : counter.value;
    }
  }
  sample.loop_ns = static_cast<double>(barrier.wall_ns());
  const bool is_manual = first.point.variant->settings().manual_time;
  sample.wall_ns = is_manual ? manual_ns : sample.loop_ns - paused_ns;
  if (process_cpu_ns()) {
    sample.process_ns = process_ns;
  }
  sample.label = first.label;
  sample.complexity_n = first.complexity_n;
  return sample;
}

}  // namespace

Sample take_sample(ThreadPool& pool, const Point& point, benchmark::IterationCount iterations) {
  const Settings& settings = point.variant->settings();
  SampleBarrier barrier(point.threads);
  if (point.threads > thread_limit()) {
    return skipped_sample({Skip::Reason::kThreads, "The row needs more than " +
                                                       std::to_string(thread_limit()) +
                                                       " threads at once, which is the limit."});
  }
  BenchmarkThreads threads;
  for (int index = 0; index < point.threads; ++index) {
    threads.emplace_back(point, barrier, iterations, index);
  }
  if (settings.setup) {
    settings.setup(threads.front().state);
  }
  const std::function<void(int)> work = [&threads](int index) { threads.at(index).run(); };
  if (settings.thread_runner) {
    settings.thread_runner(point.threads)->RunThreads(work);
  } else {
    pool.run(point.threads, work);
  }
  if (settings.teardown) {
    settings.teardown(threads.front().state);
  }
  for (const BenchmarkThread& thread : threads) {
    if (thread.skipped) {
      return skipped_sample(*thread.skipped);
    }
  }
  return add_up(threads, barrier);
}

}  // namespace hotloop::harness
