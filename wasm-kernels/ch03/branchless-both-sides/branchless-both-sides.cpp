// region: Set-up: 262,144 entries, each a sale or a refund
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <vector>

struct Entry {
  std::uint16_t price;
  std::uint16_t quantity;
  std::uint16_t fee;
  bool refund;
};

using Ledger = std::vector<Entry>;
using Totals = std::array<std::uint32_t, 2>;  // Sold, and refunded.

// Far too many for the branch predictor to learn by heart.
constexpr int kEntryCount = 1 << 18;

Ledger make_ledger(int percent_refunds) {
  hotloop::Random random;
  Ledger ledger(kEntryCount);
  for (Entry& entry : ledger) {
    entry.price = 100 + random.below(900);
    entry.quantity = 1 + random.below(9);
    entry.fee = 1 + random.below(99);
    entry.refund = random.chance(percent_refunds);
  }
  return ledger;
}

std::uint32_t takings(const Entry& entry) {
  return entry.price * entry.quantity;
}

std::uint32_t repayment(const Entry& entry) {
  return entry.price - entry.fee;
}
// endregion

Totals branchy(const Ledger& ledger) {
  std::uint32_t sold = 0, refunded = 0;
  for (const Entry& entry : ledger) {
    if (entry.refund) {
      refunded += repayment(entry);
    } else {
      sold += takings(entry);
    }
  }
  return {sold, refunded};
}

Totals indexed(const Ledger& ledger) {
  Totals totals{};
  for (const Entry& entry : ledger) {
    const std::array both{takings(entry), repayment(entry)};
    totals[entry.refund] += both[entry.refund];
  }
  return totals;
}

Totals masked(const Ledger& ledger) {
  std::uint32_t sold = 0, refunded = 0;
  for (const Entry& entry : ledger) {
    // All ones for a refund, and all zeros for a sale.
    const std::uint32_t mask = -std::uint32_t{entry.refund};
    refunded += repayment(entry) & mask;
    sold += takings(entry) & ~mask;
  }
  return {sold, refunded};
}

// region: Timing: all three, from 0% to 50% refunds
template <auto add_up>
void time_totals(benchmark::State& state) {
  const auto ledger = hotloop::cached(make_ledger, state.range(0));
  Totals totals{};
  for (auto _ : state) {
    totals = add_up(*ledger);
    benchmark::DoNotOptimize(totals);
  }
  state.SetItemsProcessed(state.iterations() * ledger->size());
  hotloop::check(state, totals);
}

const std::vector<std::int64_t> kShares{0, 2, 5, 10, 20, 35, 50};

BENCHMARK(time_totals<branchy>)
    ->Name("branchy")
    ->ArgsProduct({kShares});
BENCHMARK(time_totals<indexed>)
    ->Name("indexed")
    ->ArgsProduct({kShares});
BENCHMARK(time_totals<masked>)
    ->Name("masked")
    ->ArgsProduct({kShares});
// endregion
