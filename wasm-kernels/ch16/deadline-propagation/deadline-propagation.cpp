// region: Set-up: virtual time, and a service to call
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

using hotloop::Random;

// Virtual time is only a number: no clock is read.
using Time = std::int64_t;
constexpr Time kMs = 1'000'000;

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

constexpr Time kNoLimit = std::numeric_limits<Time>::max();

// A call takes 20 ms on average, and a slow one ten times that.
struct Backend {
  Random random;
  int slow_percent;

  Time next_call() {
    const bool is_slow = random.chance(slow_percent);
    return around(random, is_slow ? 200 * kMs : 20 * kMs);
  }
};

struct Outcome {
  bool succeeded;
  Time spent;
};
// endregion

constexpr int kCalls = 3;
constexpr Time kBudget = 200 * kMs;  // after which the client leaves

// How long a call may take, when this much has been spent already.
Time no_timeout(Time) {
  return kNoLimit;
}
Time full_each(Time) {
  return kBudget;
}
Time third_each(Time) {
  return kBudget / kCalls;
}
Time one_deadline(Time spent) {
  return kBudget - spent;
}

template <auto timeout>
Outcome handle_request(Backend backend) {
  Time spent = 0;
  for (int done = 0; done < kCalls;) {
    const Time allowed = timeout(spent);
    const Time needed = backend.next_call();
    spent += std::min(needed, allowed);
    if (needed <= allowed) {
      ++done;
    } else {
      return {.succeeded = false, .spent = spent};
    }
  }
  return {.succeeded = true, .spent = spent};
}

// region: Reporting: every variant gets the same 200,000 requests
Time percentile(std::vector<Time>& times, int percent) {
  if (times.empty()) {
    return 0;
  }
  const auto at = times.begin() + (times.size() - 1) * percent / 100;
  std::nth_element(times.begin(), at, times.end());
  return *at;
}

constexpr int kRequests = 200'000;

template <auto timeout>
void report(benchmark::State& state) {
  const int slow_percent = static_cast<int>(state.range(0));
  std::vector<Outcome> outcomes(kRequests);
  for (auto _ : state) {
    Random seeds;
    for (Outcome& outcome : outcomes) {
      const Backend backend{Random(seeds.next()), slow_percent};
      outcome = handle_request<timeout>(backend);
    }
  }
  std::vector<Time> times;
  int timely = 0;
  Time wasted = 0;
  for (const auto [succeeded, spent] : outcomes) {
    times.push_back(spent);
    timely += succeeded && spent <= kBudget;
    wasted += std::max<Time>(spent - kBudget, 0);
  }
  hotloop::check(state, times);
  state.counters["p100_ns"] = percentile(times, 100);
  state.counters["p99_ns"] = percentile(times, 99);
  state.counters["timely_percent"] = 100.0 * timely / kRequests;
  state.counters["wasted_ns"] = wasted / kRequests;
}

void sweep(benchmark::Benchmark* variant) {
  variant->DenseRange(0, 50, 10);
}

BENCHMARK(report<no_timeout>)->Name("no timeout")->Apply(sweep);
BENCHMARK(report<full_each>)->Name("200 ms each")->Apply(sweep);
BENCHMARK(report<third_each>)->Name("a third each")->Apply(sweep);
BENCHMARK(report<one_deadline>)->Name("one deadline")->Apply(sweep);
// endregion
