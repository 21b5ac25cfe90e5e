// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

using enum std::memory_order;

using Log = std::span<const std::uint32_t>;
// endregion

constexpr std::uint32_t kPages = 1024;
constexpr int kVisitsInLog = 65536;

using Totals = std::array<std::atomic<std::uint32_t>, kPages>;

void count_shared(Log log, Totals& totals) {
  for (const std::uint32_t page : log) {
    totals[page].fetch_add(1, relaxed);
  }
}

void count_private(Log log, Totals& totals) {
  std::array<std::uint32_t, kPages> mine{};
  for (const std::uint32_t page : log) {
    ++mine[page];
  }
  for (std::uint32_t page = 0; page < kPages; ++page) {
    if (mine[page] > 0) {
      totals[page].fetch_add(mine[page], relaxed);
    }
  }
}

// region: Timing: each thread counts a log of its own
template <void (*kCount)(Log, Totals&)>
void time_counting(benchmark::State& state) {
  alignas(128) static Totals totals;
  if (state.thread_index() == 0) {
    for (auto& visits : totals) {
      visits = 0;
    }
  }
  // The same visits in another order, so the answer is easy to check.
  hotloop::Random random;
  std::vector<std::uint32_t> log(kVisitsInLog);
  for (std::uint32_t& page : log) {
    page = random.below(kPages);
  }
  std::rotate(log.begin(),
              log.begin() + state.thread_index() * kVisitsInLog /
                                state.threads(),
              log.end());

  for (auto _ : state) {
    kCount(log, totals);
  }

  state.SetItemsProcessed(state.iterations() * kVisitsInLog);
  if (state.thread_index() == 0) {
    double sum = 0;
    for (std::uint32_t page = 0; page < kPages; ++page) {
      sum += (page + 1.0) * totals[page];
    }
    hotloop::check(state, sum / state.threads());
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_counting<count_shared>)->Name("shared")->Apply(sweep);
BENCHMARK(time_counting<count_private>)
    ->Name("private")
    ->Apply(sweep);
// endregion
