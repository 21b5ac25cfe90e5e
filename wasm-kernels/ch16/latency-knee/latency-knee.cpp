// region: Set-up: virtual time, and random intervals
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <cstdint>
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

Time exactly(Random&, Time mean) {
  return mean;
}

struct Visit {
  Time arrived;
  Time answered;
};
// endregion

constexpr int kRequests = 1'000'000;
constexpr int kWorkers = 1;
constexpr Time kService = 10 * kMs;

// `gap` and `work` are each `exactly` or `around` their mean.
template <auto gap, auto work>
std::vector<Visit> simulate(int load_percent) {
  const Time mean_gap = kService * 100 / load_percent / kWorkers;
  Random random;
  std::vector<Visit> visits;
  std::array<Time, kWorkers> free_at{};
  Time now = 0;

  for (int request = 0; request < kRequests; ++request) {
    now += gap(random, mean_gap);
    // It waits its turn, for whichever worker is free first.
    Time& worker = *std::min_element(free_at.begin(), free_at.end());
    const Time start = std::max(now, worker);
    worker = start + work(random, kService);
    visits.push_back({.arrived = now, .answered = worker});
  }
  return visits;
}

constexpr auto clockwork = simulate<exactly, exactly>;
constexpr auto random_arrivals = simulate<around, exactly>;
constexpr auto both_random = simulate<around, around>;

// region: Reporting: the latencies, and a count of who is inside
Time percentile(std::vector<Time>& times, int percent) {
  if (times.empty()) {
    return 0;
  }
  const auto at = times.begin() + (times.size() - 1) * percent / 100;
  std::nth_element(times.begin(), at, times.end());
  return *at;
}

// Looks in at random moments, and counts the requests that have
// arrived and have no answer yet.
double mean_inside(const std::vector<Visit>& visits) {
  Random random(2);
  std::vector<Time> inside;
  Time look_at = 0;
  std::int64_t looks = 0;
  std::int64_t seen = 0;
  for (const Visit& visit : visits) {
    while (look_at < visit.arrived) {
      std::erase_if(inside, [=](Time end) { return end <= look_at; });
      seen += std::ssize(inside);
      ++looks;
      look_at += around(random, 50 * kService);
    }
    inside.push_back(visit.answered);
  }
  return static_cast<double>(seen) / looks;
}

template <auto server>
void report(benchmark::State& state) {
  std::vector<Visit> visits;
  for (auto _ : state) {
    visits = server(static_cast<int>(state.range(0)));
  }
  std::vector<Time> latencies;
  Time total = 0;
  for (const Visit& visit : visits) {
    latencies.push_back(visit.answered - visit.arrived);
    total += latencies.back();
  }
  state.counters["mean_ns"] = total / kRequests;
  state.counters["p50_ns"] = percentile(latencies, 50);
  state.counters["p99_ns"] = percentile(latencies, 99);
  state.counters["inside"] = mean_inside(visits);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{10, 30, 50, 70, 80, 90, 95}});
}

BENCHMARK(report<clockwork>)->Name("clockwork")->Apply(sweep);
BENCHMARK(report<random_arrivals>)
    ->Name("random arrivals")
    ->Apply(sweep);
BENCHMARK(report<both_random>)->Name("both random")->Apply(sweep);
// endregion
