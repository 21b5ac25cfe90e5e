// region: Set-up: 262,144 parcels, express at random
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <vector>

struct Parcel {
  std::uint16_t grams;
  bool express;
};

using Parcels = std::vector<Parcel>;

// Far too many for the branch predictor to learn by heart.
constexpr int kParcelCount = 1 << 18;

Parcels make_parcels(int percent_express) {
  hotloop::Random random;
  Parcels parcels(kParcelCount);
  for (Parcel& parcel : parcels) {
    parcel.grams = random.below(2'000);
    parcel.express = random.chance(percent_express);
  }
  return parcels;
}
// endregion

std::uint32_t by_road(std::uint32_t grams) {
  return 300 + grams / 4;
}

std::uint32_t by_air(std::uint32_t grams) {
  return 900 + grams * 2;
}

std::uint32_t conditional(const Parcels& parcels) {
  std::uint32_t postage = 0;
  for (const auto [grams, express] : parcels) {
    postage += express ? by_air(grams) : by_road(grams);
  }
  return postage;
}

std::uint32_t table(const Parcels& parcels) {
  static constexpr std::array kTariffs{by_road, by_air};
  std::uint32_t postage = 0;
  for (const auto [grams, express] : parcels) {
    postage += kTariffs[express](grams);
  }
  return postage;
}

// region: Timing: both, from 0% to 100% express
template <auto add_up>
void time_postage(benchmark::State& state) {
  const auto parcels = hotloop::cached(make_parcels, state.range(0));
  std::uint32_t postage = 0;
  for (auto _ : state) {
    postage = add_up(*parcels);
    benchmark::DoNotOptimize(postage);
  }
  state.SetItemsProcessed(state.iterations() * parcels->size());
  hotloop::check(state, postage);
}

BENCHMARK(time_postage<conditional>)
    ->Name("conditional")
    ->DenseRange(0, 100, 25);
BENCHMARK(time_postage<table>)->Name("table")->DenseRange(0, 100, 25);
// endregion
