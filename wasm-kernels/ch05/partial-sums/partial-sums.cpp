// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

constexpr int kKinds = 4;
constexpr int kRequests = 128 * 1024;

struct Request {
  std::uint16_t kind;  // A page, an image, a script or a video.
  std::uint16_t bytes;
};
using Log = std::span<const Request>;
// endregion

using Totals = std::array<std::uint64_t, kKinds>;

// Plain additions: no atomics and no lock.
void add_up(Log log, Totals& totals) {
  for (const Request& request : log) {
    totals[request.kind] += request.bytes;
  }
}

alignas(128) Totals subtotals[hotloop::kMaxThreads];

struct alignas(128) Spaced {
  Totals totals;
};
Spaced spaced_subtotals[hotloop::kMaxThreads];

// Each thread calls one of these on its share of the log. When all
// have finished, one thread adds the subtotals together.
void packed(Log log, int me) {
  add_up(log, subtotals[me]);
}

void spaced(Log log, int me) {
  add_up(log, spaced_subtotals[me].totals);
}

void local(Log log, int me) {
  Totals mine = subtotals[me];
  add_up(log, mine);
  subtotals[me] = mine;
}

// region: Timing: each way, from one thread to all of your cores
std::vector<Request> make_log(int requests) {
  hotloop::Random random;
  std::vector<Request> log(requests);
  for (Request& request : log) {
    request.kind = random.below(kKinds);
    request.bytes = random.below(50'000);
  }
  return log;
}

Totals merge(int threads) {
  Totals all{};
  for (int thread = 0; thread < threads; ++thread) {
    for (int kind = 0; kind < kKinds; ++kind) {
      all[kind] += subtotals[thread][kind] +
                   spaced_subtotals[thread].totals[kind];
    }
  }
  return all;
}

template <void (*kAddUp)(Log, int)>
void time_sums(benchmark::State& state) {
  const int me = state.thread_index();
  const auto whole = hotloop::cached(make_log, kRequests);
  const std::size_t first = kRequests * me / state.threads();
  const std::size_t last = kRequests * (me + 1) / state.threads();
  const Log log = Log(*whole).subspan(first, last - first);
  subtotals[me] = spaced_subtotals[me].totals = Totals{};
  for (auto _ : state) {
    kAddUp(log, me);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * log.size());
  if (me == 0) {
    hotloop::check(state, merge(state.threads()));
  }
}

BENCHMARK(time_sums<packed>)
    ->Name("packed")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(time_sums<spaced>)
    ->Name("spaced")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(time_sums<local>)
    ->Name("local")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
