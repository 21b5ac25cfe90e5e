// region: Set-up: virtual time, and the traffic
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <deque>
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

constexpr Time kDeadline = 200 * kMs;
constexpr int kSeconds = 16;

// A burst of 400 in the 200 ms around second 2. Then, from second
// 4, a steady 60 a second at random.
std::vector<Time> traffic() {
  std::vector<Time> arrivals;
  for (int i = 0; i < 400; ++i) {
    arrivals.push_back(1900 * kMs + i * kMs / 2);
  }
  Random random;
  for (Time now = 4 * kSecond; now < (kSeconds + 1) * kSecond;) {
    arrivals.push_back(now);
    now += around(random, kSecond / 60);
  }
  return arrivals;
}
// endregion

constexpr int kPerSecond = 80;

struct FixedWindow {
  Time second = 0;
  int count = 0;
  bool admit(Time now, int /*in_flight*/) {
    if (now / kSecond != second) {
      second = now / kSecond;
      count = 0;
    }
    return ++count <= kPerSecond;
  }
};

struct TokenBucket {  // A token is kept as the time it takes to earn.
  static constexpr Time kToken = kSecond / kPerSecond;
  static constexpr Time kFull = 10 * kToken;
  Time saved = kFull;
  Time last = 0;
  bool admit(Time now, int /*in_flight*/) {
    saved = std::min(saved + (now - last), kFull);
    last = now;
    const bool has_token = saved >= kToken;
    saved -= has_token ? kToken : 0;
    return has_token;
  }
};

struct InFlightCap {
  bool admit(Time, int in_flight) { return in_flight < 10; }
};

Time service_at(Time now) {
  return now < 9 * kSecond ? 10 * kMs : 20 * kMs;
}

// region: The server. Each point is one second of the same run
struct Visit {
  Time arrived;
  Time answered;
};

template <class Limiter>
std::vector<Visit> simulate() {
  Limiter limiter;
  std::vector<Visit> visits;
  std::deque<Time> in_flight;  // when each will be answered
  for (const Time now : traffic()) {
    while (!in_flight.empty() && in_flight.front() <= now) {
      in_flight.pop_front();
    }
    if (limiter.admit(now, static_cast<int>(in_flight.size()))) {
      const Time start = in_flight.empty() ? now : in_flight.back();
      in_flight.push_back(start + service_at(start));
      visits.push_back({now, in_flight.back()});
    }
  }
  return visits;
}

template <class Limiter>
void report(benchmark::State& state) {
  std::vector<Visit> visits;
  for (auto _ : state) {
    visits = simulate<Limiter>();
  }
  // From half a second before the argument to half a second after.
  const Time from = state.range(0) * kSecond - kSecond / 2;
  int admitted = 0;
  int timely = 0;
  Time worst = 0;
  for (const auto [arrived, answered] : visits) {
    if (arrived >= from && arrived < from + kSecond) {
      ++admitted;
      timely += answered - arrived <= kDeadline;
      worst = std::max(worst, answered - arrived);
    }
  }
  state.counters["admitted"] = admitted;
  state.counters["p100_ns"] = worst;
  state.counters["goodput"] = timely;
  hotloop::check(state, admitted);
  hotloop::check(state, worst);
}

void sweep(benchmark::Benchmark* variant) {
  variant->DenseRange(0, kSeconds, 1);
}

BENCHMARK(report<FixedWindow>)->Name("fixed window")->Apply(sweep);
BENCHMARK(report<TokenBucket>)->Name("token bucket")->Apply(sweep);
BENCHMARK(report<InFlightCap>)->Name("in-flight cap")->Apply(sweep);
// endregion
