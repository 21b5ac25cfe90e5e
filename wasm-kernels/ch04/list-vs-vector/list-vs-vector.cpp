// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <list>
#include <numeric>
#include <vector>

using Price = std::uint64_t;

std::vector<Price> make_vector(std::int64_t count) {
  std::vector<Price> prices(count);
  hotloop::Random random;
  for (Price& price : prices) {
    price = random.below(1'000'000);
  }
  return prices;
}
// endregion

// Only this is timed, for every container.
Price total(const auto& prices) {
  Price sum = 0;
  for (const Price price : prices) {
    sum += price;
  }
  return sum;
}

std::deque<Price> make_deque(std::int64_t count) {
  const std::vector<Price> prices = make_vector(count);
  return {prices.begin(), prices.end()};
}

std::list<Price> make_list(std::int64_t count) {
  const std::vector<Price> prices = make_vector(count);
  return {prices.begin(), prices.end()};
}

auto make_sorted_list(std::int64_t count) {
  std::list<Price> prices = make_list(count);
  prices.sort();
  return prices;
}

// region: Timing: 500 to 250,000 prices
template <auto make>
void time_total(benchmark::State& state) {
  const auto prices = hotloop::cached(make, state.range(0));
  Price sum = 0;
  for (auto _ : state) {
    sum = total(*prices);
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, sum);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(500)->Arg(10'000)->Arg(250'000);
}

BENCHMARK(time_total<make_list>)->Name("list")->Apply(sizes);
BENCHMARK(time_total<make_sorted_list>)
    ->Name("sorted_list")
    ->Apply(sizes);
BENCHMARK(time_total<make_deque>)->Name("deque")->Apply(sizes);
BENCHMARK(time_total<make_vector>)->Name("vector")->Apply(sizes);
// endregion
