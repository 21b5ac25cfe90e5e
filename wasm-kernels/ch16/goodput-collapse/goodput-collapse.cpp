// region: Set-up: virtual time, arrivals, and a record
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>
#include <vector>

using hotloop::Random;

// Virtual time is only a number: no clock is read.
using Time = std::int64_t;
constexpr Time kMs = 1'000'000;
constexpr Time kSecond = 1000 * kMs;

// A time from the exponential distribution: often short, now and
// then several times the mean. This is von Neumann's method, which
// needs only integers, and so gives the same on every platform.
Time around(Random& random, Time mean) {
  constexpr std::uint32_t kOne = 1 << 24;
  for (Time whole = 0;; whole += mean) {
    const std::uint32_t fraction = random.below(kOne);
    bool keep = true;
    std::uint32_t last = fraction;
    for (std::uint32_t next; (next = random.below(kOne)) < last;) {
      last = next;
      keep = !keep;
    }
    if (keep) {
      return whole + mean * fraction / kOne;
    }
  }
}

constexpr Time kRun = 100 * kSecond;
constexpr Time kNoLimit = std::numeric_limits<Time>::max();

std::vector<Time> random_arrivals(int per_second) {
  Random random;
  std::vector<Time> arrivals;
  for (Time now = 0; now < kRun;) {
    now += around(random, kSecond / per_second);
    arrivals.push_back(now);
  }
  return arrivals;
}

struct Record {
  std::vector<Time> latencies;
  std::size_t longest_queue = 0;
};
// endregion

constexpr Time kService = 10 * kMs;
constexpr Time kDeadline = 200 * kMs;

struct Policy {
  std::int64_t room = kNoLimit;  // for requests to wait in
  Time longest_wait = kNoLimit;  // after which one is dropped
};
constexpr Policy kServeAll;
constexpr Policy kDropLate{.longest_wait = kDeadline};
constexpr Policy kDropDoomed{.longest_wait = kDeadline - kService};
constexpr Policy kBounded{.room = 19};

Record simulate(Policy policy, int per_second) {
  Record record;
  std::deque<Time> queue;
  Time free_at = 0;
  for (const Time now : random_arrivals(per_second)) {
    // What the worker has done since the last arrival.
    while (!queue.empty() && free_at <= now) {
      const Time arrived = queue.front();
      queue.pop_front();
      const Time start = std::max(arrived, free_at);
      if (start - arrived <= policy.longest_wait) {
        free_at = start + kService;
        record.latencies.push_back(free_at - arrived);
      }
    }
    if (std::ssize(queue) < policy.room) {
      queue.push_back(now);
    }
    record.longest_queue =
        std::max(record.longest_queue, queue.size());
  }
  return record;
}

// region: Reporting: answers a second, and those that were in time
Time percentile(std::vector<Time>& times, int percent) {
  if (times.empty()) {
    return 0;
  }
  const auto at = times.begin() + (times.size() - 1) * percent / 100;
  std::nth_element(times.begin(), at, times.end());
  return *at;
}

template <const Policy& policy>
void report(benchmark::State& state) {
  Record record;
  for (auto _ : state) {
    record = simulate(policy, static_cast<int>(state.range(0)));
  }
  std::vector<Time>& latencies = record.latencies;
  hotloop::check(state, latencies);
  const auto is_timely = [](Time one) { return one <= kDeadline; };
  const auto timely =
      std::count_if(latencies.begin(), latencies.end(), is_timely);
  const double seconds = kRun / kSecond;
  state.counters["goodput"] = timely / seconds;
  state.counters["throughput"] = latencies.size() / seconds;
  state.counters["p99_ns"] = percentile(latencies, 99);
  state.counters["queue"] = record.longest_queue;
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{50, 80, 90, 100, 110, 120, 150, 200, 300}});
}

BENCHMARK(report<kServeAll>)->Name("serve all")->Apply(sweep);
BENCHMARK(report<kDropLate>)->Name("drop late")->Apply(sweep);
BENCHMARK(report<kDropDoomed>)->Name("drop doomed")->Apply(sweep);
BENCHMARK(report<kBounded>)->Name("bounded")->Apply(sweep);
// endregion
