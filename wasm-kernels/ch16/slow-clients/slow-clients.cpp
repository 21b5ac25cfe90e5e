// region: Set-up: virtual time, and three kinds of client
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <queue>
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

constexpr Time kRun = 2000 * kSecond;
constexpr Time kNoLimit = std::numeric_limits<Time>::max();
constexpr int kHealthyPerSecond = 100;

struct Client {
  bool is_healthy;
  std::vector<Time> pauses;  // before each packet that it sends
};

// A healthy client needs 200 ms on average, and a slow one 20 s.
// Half of the slow ones are silent, and the rest trickle.
Client next_client(Random& random, int slow_per_second) {
  if (random.below(kHealthyPerSecond + slow_per_second) <
      kHealthyPerSecond) {
    std::vector<Time> pauses(4);
    for (Time& pause : pauses) {
      pause = around(random, 50 * kMs);
    }
    return {true, pauses};
  }
  const int packets = random.chance(50) ? 1 : 40;
  return {false, std::vector<Time>(packets, 20 * kSecond / packets)};
}

struct Stay {
  Time length;
  bool was_served;
};
// endregion

constexpr int kSlots = 100;
constexpr Time kLimit = 1000 * kMs;

struct Limits {
  Time idle = kNoLimit;   // from one packet to the next
  Time whole = kNoLimit;  // from the connection to the last packet
};
constexpr Limits kNone;
constexpr Limits kIdle{.idle = kLimit};
constexpr Limits kWhole{.whole = kLimit};

// A client holds one of the slots for as long as this takes.
Stay read_request(const Client& client, Limits limits) {
  Time held = 0;
  for (const Time pause : client.pauses) {
    const Time allowed = std::min(limits.idle, limits.whole - held);
    if (pause > allowed) {
      return {.length = held + allowed, .was_served = false};
    }
    held += pause;
  }
  return {.length = held, .was_served = true};
}

// region: The server, which refuses a client if no slot is free
struct Record {
  std::int64_t arrivals = 0;
  std::int64_t slots_seen = 0;
  std::int64_t healthy = 0;
  std::int64_t failed = 0;
};

Record simulate(Limits limits, int slow_per_second) {
  const Time mean_gap =
      kSecond / (kHealthyPerSecond + slow_per_second);
  Random random;
  Record record;
  std::priority_queue<Time, std::vector<Time>, std::greater<>> ends;
  for (Time now = 0; now < kRun; now += around(random, mean_gap)) {
    while (!ends.empty() && ends.top() <= now) {
      ends.pop();
    }
    ++record.arrivals;
    record.slots_seen += std::ssize(ends);

    const Client client = next_client(random, slow_per_second);
    bool was_served = false;
    if (std::ssize(ends) < kSlots) {
      const Stay stay = read_request(client, limits);
      ends.push(now + stay.length);
      was_served = stay.was_served;
    }
    record.healthy += client.is_healthy;
    record.failed += client.is_healthy && !was_served;
  }
  return record;
}

template <const Limits& limits>
void report(benchmark::State& state) {
  Record record;
  for (auto _ : state) {
    record = simulate(limits, static_cast<int>(state.range(0)));
  }
  state.counters["failed_percent"] =
      100.0 * record.failed / record.healthy;
  state.counters["slots"] =
      static_cast<double>(record.slots_seen) / record.arrivals;
  hotloop::check(state, record.failed);
  hotloop::check(state, record.slots_seen);
}

void sweep(benchmark::Benchmark* variant) {
  variant->DenseRange(0, 10, 2);
}

BENCHMARK(report<kNone>)->Name("no timeout")->Apply(sweep);
BENCHMARK(report<kIdle>)->Name("idle timeout")->Apply(sweep);
BENCHMARK(report<kWhole>)->Name("deadline")->Apply(sweep);
// endregion
