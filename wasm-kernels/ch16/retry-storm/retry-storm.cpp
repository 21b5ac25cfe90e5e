// region: Set-up: virtual time, and a server that stalls
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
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

constexpr Time kService = 10 * kMs;
constexpr Time kTimeout = 200 * kMs;
constexpr int kSeconds = 40;

// It starts nothing from the 6th second to the 8th.
Time after_stall(Time start) {
  const bool is_stalled = start >= 6 * kSecond && start < 8 * kSecond;
  return is_stalled ? 8 * kSecond : start;
}

// When each attempt is to be sent, and its number. Earliest first.
using Attempt = std::pair<Time, int>;
using Calendar = std::priority_queue<Attempt, std::vector<Attempt>,
                                     std::greater<>>;

Calendar first_attempts(int per_second) {
  Random random;
  Calendar calendar;
  for (Time now = 0; now < kSeconds * kSecond;) {
    calendar.push({now, 1});
    now += around(random, kSecond / per_second);
  }
  return calendar;
}

// Up to 500 ms before the second attempt, and twice as long before
// each later one.
Time random_pause(Random& random, int failures) {
  return random.below(500 << std::min(failures - 1, 10)) * kMs;
}

// A first attempt earns `percent` of a retry. Ten can be saved up.
struct Budget {
  int percent;
  int saved = 0;

  bool allows(int attempt) {
    const int change = attempt == 1 ? percent : -100;
    if (saved + change < 0) {
      return false;
    }
    saved = std::min(saved + change, 1000);
    return true;
  }
};

struct Visit {
  Time sent;
  Time answered;
};
// endregion

struct Clients {
  int attempts = 3;
  bool back_off = false;
  int budget_percent = 0;  // 0 for no budget
};
constexpr Clients kNever{.attempts = 1};
constexpr Clients kAtOnce;
constexpr Clients kBackOff{.back_off = true};
constexpr Clients kBudget{.budget_percent = 10};

std::vector<Visit> simulate(Clients clients) {
  Calendar calendar = first_attempts(80);
  Budget budget{clients.budget_percent};
  Random random(2);
  std::vector<Visit> visits;
  Time free_at = 0;
  while (!calendar.empty()) {
    const auto [now, attempt] = calendar.top();
    calendar.pop();
    if (clients.budget_percent > 0 && !budget.allows(attempt)) {
      continue;
    }
    const Time done = after_stall(std::max(now, free_at)) + kService;
    const bool timed_out = done > now + kTimeout;
    free_at = done;
    visits.push_back({.sent = now, .answered = done});
    if (timed_out && attempt < clients.attempts) {
      const Time pause =
          clients.back_off ? random_pause(random, attempt) : 0;
      calendar.push({now + kTimeout + pause, attempt + 1});
    }
  }
  return visits;
}

// region: Reporting: each point is two seconds of the same run
template <const Clients& clients>
void report(benchmark::State& state) {
  std::vector<Visit> visits;
  for (auto _ : state) {
    visits = simulate(clients);
  }
  const Time end = state.range(0) * kSecond;
  int attempts = 0;
  int timely = 0;
  Time worst = 0;
  for (const auto [sent, answered] : visits) {
    if (sent >= end - 2 * kSecond && sent < end) {
      ++attempts;
      timely += answered - sent <= kTimeout;
      worst = std::max(worst, answered - sent);
    }
  }
  state.counters["goodput"] = timely / 2.0;
  state.counters["attempts"] = attempts / 2.0;
  state.counters["p100_ns"] = worst;
  hotloop::check(state, timely);
  hotloop::check(state, worst);
}

void sweep(benchmark::Benchmark* variant) {
  variant->DenseRange(2, kSeconds, 2);
}

BENCHMARK(report<kNever>)->Name("no retries")->Apply(sweep);
BENCHMARK(report<kAtOnce>)->Name("at once")->Apply(sweep);
BENCHMARK(report<kBackOff>)->Name("back off")->Apply(sweep);
BENCHMARK(report<kBudget>)->Name("budget")->Apply(sweep);
// endregion
