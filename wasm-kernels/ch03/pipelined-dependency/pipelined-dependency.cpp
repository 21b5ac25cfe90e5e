// region: Set-up: 1,024 pairs, few enough to stay in cache
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <bit>
#include <cstddef>
#include <numeric>
#include <vector>

struct Pair {
  double a;
  double b;
};

using Pairs = std::vector<Pair>;

constexpr int kPairCount = 1 << 10;

// Small whole numbers, so that no sum is rounded and every order of
// adding gives the same answer. A prepared pair holds the sum and
// the difference of the original one.
Pairs make_pairs(bool prepared) {
  hotloop::Random random;
  Pairs pairs(kPairCount);
  for (Pair& pair : pairs) {
    const double a = random.below(1'000);
    const double b = random.below(1'000);
    pair = prepared ? Pair{a + b, a - b} : Pair{a, b};
  }
  return pairs;
}
// endregion

double direct(const Pair& pair) {
  return (pair.a + pair.b) * (pair.a - pair.b);
}

// Its pairs already hold the sum and the difference.
double prepared(const Pair& pair) {
  return pair.a * pair.b;
}

// The number of pairs must be a multiple of kTotals.
template <auto term, int kTotals>
double add_up(const Pairs& pairs) {
  std::array<double, kTotals> totals{};
  for (std::size_t i = 0; i < pairs.size(); i += kTotals) {
#pragma GCC unroll 8  // Write this loop out in full.
    for (int k = 0; k < kTotals; ++k) {
      totals[k] += term(pairs[i + k]);
    }
  }
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

// region: Timing: both terms, with 1, 2, 4 and 8 totals
template <auto term, bool kPrepared>
void time_sum(benchmark::State& state) {
  constexpr std::array kVersions{add_up<term, 1>, add_up<term, 2>,
                                 add_up<term, 4>, add_up<term, 8>};
  const auto totals = static_cast<unsigned>(state.range(0));
  const auto chosen = kVersions.at(std::countr_zero(totals));
  const Pairs pairs = make_pairs(kPrepared);
  double sum = 0;
  for (auto _ : state) {
    sum = chosen(pairs);
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * pairs.size());
  hotloop::check(state, sum);
}

BENCHMARK(time_sum<direct, false>)
    ->Name("direct")
    ->RangeMultiplier(2)
    ->Range(1, 8);
BENCHMARK(time_sum<prepared, true>)
    ->Name("prepared")
    ->RangeMultiplier(2)
    ->Range(1, 8);
// endregion
