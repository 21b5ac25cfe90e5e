// region: Set-up: 262,144 orders, paid at random
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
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

// Far too many for the branch predictor to learn by heart.
constexpr int kOrderCount = 1 << 18;
// endregion

void with_branch(const Orders& orders, Totals& totals) {
  for (const Order order : orders) {
    if (order.paid) {
      totals[order.shop] += order.amount;
    }
  }
}

void without_branch(const Orders& orders, Totals& totals) {
  for (const Order order : orders) {
    // true counts as 1 and false as 0.
    totals[order.shop] += order.amount * order.paid;
  }
}

Orders make_orders(int percent_paid) {
  hotloop::Random random;
  Orders orders(kOrderCount);
  for (Order& order : orders) {
    order.amount = random.below(10'000);
    order.shop = random.below(256);
    order.paid = random.chance(percent_paid);
  }
  return orders;
}

// region: Timing: both loops, from 0% to 100% paid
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
    ->DenseRange(0, 100, 10);
BENCHMARK(time_totals<without_branch>)
    ->Name("branchless")
    ->DenseRange(0, 100, 10);
// endregion
