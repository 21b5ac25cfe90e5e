// region: Set-up: 262,144 sales, each paid by card or else in cash
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <vector>

struct Sale {
  std::uint32_t amount;
  std::uint8_t shop;
  std::uint8_t card;
  std::uint8_t cash;
  std::uint8_t paid;  // card || cash, worked out in advance.
};

using Sales = std::vector<Sale>;
using Totals = std::array<std::uint32_t, 256>;  // One for each shop.

// Far too many for the branch predictor to learn by heart.
constexpr int kSaleCount = 1 << 18;

Sales make_sales(int percent_by_card) {
  hotloop::Random random;
  Sales sales(kSaleCount);
  for (Sale& sale : sales) {
    sale.amount = random.below(10'000);
    sale.shop = random.below(256);
    sale.card = random.chance(percent_by_card);
    sale.cash = !sale.card;
    sale.paid = sale.card || sale.cash;
  }
  return sales;
}
// endregion

void logical_or(const Sales& sales, Totals& totals) {
  for (const Sale& sale : sales) {
    if (sale.card || sale.cash) {
      totals[sale.shop] += sale.amount;
    }
  }
}

void bitwise_or(const Sales& sales, Totals& totals) {
  for (const Sale& sale : sales) {
    if (sale.card | sale.cash) {
      totals[sale.shop] += sale.amount;
    }
  }
}

void precomputed(const Sales& sales, Totals& totals) {
  for (const Sale& sale : sales) {
    if (sale.paid) {
      totals[sale.shop] += sale.amount;
    }
  }
}

// region: Timing: all three, from 0% to 100% by card
template <auto add_up>
void time_totals(benchmark::State& state) {
  const auto sales = hotloop::cached(make_sales, state.range(0));
  Totals totals{};
  for (auto _ : state) {
    add_up(*sales, totals);
    benchmark::DoNotOptimize(totals);
  }
  state.SetItemsProcessed(state.iterations() * sales->size());
  hotloop::check(state, totals);
}

BENCHMARK(time_totals<logical_or>)
    ->Name("logical_or")
    ->DenseRange(0, 100, 25);
BENCHMARK(time_totals<bitwise_or>)
    ->Name("bitwise_or")
    ->DenseRange(0, 100, 25);
BENCHMARK(time_totals<precomputed>)
    ->Name("precomputed")
    ->DenseRange(0, 100, 25);
// endregion
