// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <vector>

struct Order {
  std::uint16_t amount;
  std::uint8_t shop;
  bool paid;
};

using Orders = std::vector<Order>;
using Totals = std::array<std::uint32_t, 256>;  // One for each shop.

constexpr int kOrderCount = 1 << 20;
// endregion

// Exactly half of the orders are paid, in a shuffled pattern
// that starts again after every `period` orders.
Orders make_orders(int period) {
  hotloop::Random random;
  std::vector<char> pattern(period);
  for (int i = 0; i < period; ++i) {
    pattern[i] = i < period / 2;
  }
  random.shuffle(pattern);

  Orders orders(kOrderCount);
  for (int i = 0; i < kOrderCount; ++i) {
    orders[i].amount = random.below(10'000);
    orders[i].shop = random.below(256);
    orders[i].paid = pattern[i % period];
  }
  return orders;
}

// region: Timing: the same two loops as before
void with_branch(const Orders& orders, Totals& totals) {
  for (const Order order : orders) {
    if (order.paid) {
      totals[order.shop] += order.amount;
    }
  }
}

void without_branch(const Orders& orders, Totals& totals) {
  for (const Order order : orders) {
    totals[order.shop] += order.amount * order.paid;
  }
}

template <auto add_up>
void time_totals(benchmark::State& state) {
  const auto orders = hotloop::cached(make_orders, state.range(0));
  Totals totals{};
  for (auto _ : state) {
    add_up(*orders, totals);
    benchmark::DoNotOptimize(totals);
  }
  state.SetItemsProcessed(state.iterations() * orders->size());
  hotloop::check(state, totals);
}

BENCHMARK(time_totals<with_branch>)
    ->Name("branchy")
    ->RangeMultiplier(4)
    ->Range(4, kOrderCount);
BENCHMARK(time_totals<without_branch>)
    ->Name("branchless")
    ->RangeMultiplier(4)
    ->Range(4, kOrderCount);
// endregion
