// region: Set-up: the thread pool, and score()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>

#include "pool.h"

using Orders = std::span<const std::uint32_t>;

// A risk score below a million. A round takes a nanosecond or two.
std::uint32_t score(std::uint64_t order, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    order = hotloop::mix(order + 1);
  }
  return order % 1'000'000;
}
// endregion

using Total = std::uint64_t;
constexpr int kRounds = 8;
const int pieces = 4 * hotloop::cores();

Total serial(Orders orders) {
  Total total = 0;
  for (const std::uint32_t order : orders) {
    total += score(order, kRounds);
  }
  return total;
}

// As for_each(par, ...) would run it, with a lock in the lambda.
Total lock_each(Orders orders) {
  std::mutex mutex;
  Total total = 0;
  pool().run(pieces, [&](int piece) {
    for (const std::uint32_t order : part(orders, piece, pieces)) {
      const std::uint32_t risk = score(order, kRounds);
      const std::lock_guard lock(mutex);
      total += risk;
    }
  });
  return total;
}

// As transform_reduce(par, ...) would: a sum for each piece.
Total reduce(Orders orders) {
  std::vector<Total> sums(pieces);
  pool().run(pieces, [&](int piece) {
    sums[piece] = serial(part(orders, piece, pieces));
  });
  return std::accumulate(sums.begin(), sums.end(), Total{0});
}

// region: Timing: 200,000 orders
template <auto add_up>
void time_total(benchmark::State& state) {
  std::vector<std::uint32_t> orders(200'000);
  std::iota(orders.begin(), orders.end(), 0);
  Total total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(orders.data());
    total = add_up(orders);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * orders.size());
  hotloop::check(state, total);
}

BENCHMARK(time_total<serial>)->Name("serial")->UseRealTime();
BENCHMARK(time_total<lock_each>)->Name("lock each")->UseRealTime();
BENCHMARK(time_total<reduce>)->Name("reduce")->UseRealTime();
// endregion
