// region: Set-up: when each record arrives, in microseconds
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

using Time = std::int64_t;
// The arrival times of the records that are not yet written.
using Arrivals = std::span<const Time>;

// Five times over: a rush of 1,000 records, about 20 microseconds
// apart, and then a lull of 50, about 2 milliseconds apart.
std::vector<Time> make_arrivals() {
  hotloop::Random random;
  std::vector<Time> arrivals;
  Time now = 0;
  for (int record = 0; record < 5 * 1050; ++record) {
    now += random.below(record % 1050 < 1000 ? 41 : 4001);
    arrivals.push_back(now);
  }
  return arrivals;
}
// endregion

// The model of the log: what one write costs, in microseconds.
constexpr Time kPerWrite = 100;
constexpr Time kPerRecord = 1;

// Each policy says when the next write may start, once the log is
// free. That write takes all that have arrived, up to `limit`.

// When the batch is full, or the last record of all has come.
Time full(Arrivals next, std::size_t limit) {
  return next[std::min(limit, next.size()) - 1];
}

// The same, unless the oldest record has waited long enough.
Time deadline(Arrivals next, std::size_t limit) {
  constexpr Time kPatience = 1000;
  return std::min(full(next, limit), next.front() + kPatience);
}

// As soon as there is anything to write.
Time eager(Arrivals next, std::size_t) {
  return next.front();
}

// region: The simulation: its clock is a variable
struct Totals {
  Time busy = 0;
  Time latency = 0;
  Time worst = 0;
  std::size_t written = 0;
};

template <auto policy>
Totals simulate(Arrivals next, std::size_t limit) {
  Totals totals;
  Time now = 0;
  while (!next.empty()) {
    now = std::max(now, policy(next, limit));
    const std::size_t most = std::min(limit, next.size());
    std::size_t count = 0;
    while (count < most && next[count] <= now) {
      ++count;
    }
    const Time cost = kPerWrite + kPerRecord * count;
    now += cost;
    totals.busy += cost;
    for (const Time arrival : next.first(count)) {
      totals.latency += now - arrival;
      totals.worst = std::max(totals.worst, now - arrival);
    }
    totals.written += count;
    next = next.subspan(count);
  }
  return totals;
}

template <auto policy>
void model_log(benchmark::State& state) {
  static const std::vector<Time> arrivals = make_arrivals();
  Totals totals;
  for (auto _ : state) {
    totals = simulate<policy>(arrivals, state.range(0));
  }
  state.counters["mean_ns"] = 1e3 * totals.latency / totals.written;
  state.counters["worst_ns"] = 1e3 * totals.worst;
  state.counters["busy_ns"] = 1e3 * totals.busy / totals.written;
  hotloop::check(state, totals.latency);
}

void sweep(benchmark::Benchmark* variant) {
  variant->RangeMultiplier(2)->Range(1, 256);
}

BENCHMARK(model_log<full>)->Name("full")->Apply(sweep);
BENCHMARK(model_log<deadline>)->Name("deadline")->Apply(sweep);
BENCHMARK(model_log<eager>)->Name("eager")->Apply(sweep);
// endregion
