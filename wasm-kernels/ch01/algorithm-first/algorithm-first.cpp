// region: Set-up: 10,000 ticket numbers, a few of them repeated
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

using Tickets = std::span<const std::uint32_t>;

constexpr int kCount = 10'000;

std::vector<std::uint32_t> make_tickets(int count) {
  hotloop::Random random;
  std::vector<std::uint32_t> tickets(count);
  for (int i = 0; i < count; ++i) {
    const bool repeat = i > 0 && random.chance(1);
    tickets[i] = repeat ? tickets[i - 1] : random.next();
  }
  return tickets;
}
// endregion

// Each of these counts the tickets that repeat an earlier one.
int search(Tickets tickets) {
  int repeats = 0;
  for (auto it = tickets.begin(); it != tickets.end(); ++it) {
    repeats += std::any_of(tickets.begin(), it,
                           [&](auto other) { return other == *it; });
  }
  return repeats;
}

// With no early exit, the compiler can compare several at once.
int tuned_search(Tickets tickets) {
  int repeats = 0;
  for (std::size_t i = 0; i < tickets.size(); ++i) {
    int matches = 0;
    for (const std::uint32_t other : tickets.first(i)) {
      matches += other == tickets[i];
    }
    repeats += matches > 0;
  }
  return repeats;
}

int sort_first(Tickets tickets) {
  std::vector copy(tickets.begin(), tickets.end());
  std::sort(copy.begin(), copy.end());
  return copy.end() - std::unique(copy.begin(), copy.end());
}

// region: Timing: the same tickets, in batches of 10 to 10,000
template <auto count_repeats>
void time_batches(benchmark::State& state) {
  const auto tickets = hotloop::cached(make_tickets, kCount);
  const int batch = state.range(0);
  int repeats = 0;
  for (auto _ : state) {
    for (int first = 0; first + batch <= kCount; first += batch) {
      repeats +=
          count_repeats(Tickets(*tickets).subspan(first, batch));
    }
    benchmark::DoNotOptimize(repeats);
  }
  state.SetItemsProcessed(state.iterations() * kCount);
  hotloop::check(state, repeats);
}

const std::vector<std::int64_t> kBatches = {10, 50, 250, 1000,
                                            kCount};

BENCHMARK(time_batches<search>)
    ->Name("search")
    ->ArgsProduct({kBatches});
BENCHMARK(time_batches<tuned_search>)
    ->Name("tuned_search")
    ->ArgsProduct({kBatches});
BENCHMARK(time_batches<sort_first>)
    ->Name("sort_first")
    ->ArgsProduct({kBatches});
// endregion
