// region: Set-up: a table of tax rates, which nobody changes
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <memory>

constexpr std::uint32_t kItems = 1000;

struct Rates {
  Rates() {
    hotloop::Random random;
    for (std::uint32_t& rate : percent) {
      rate = random.below(25);
    }
  }

  // Well away from the count, which make_shared puts just before.
  std::array<char, 256> gap{};
  std::array<std::uint32_t, kItems> percent;
};
// endregion

using SharedRates = std::shared_ptr<const Rates>;

[[gnu::noinline]]
std::uint32_t rate_sharing(SharedRates rates, std::uint32_t item) {
  return rates->percent[item];
}

[[gnu::noinline]]
std::uint32_t rate_borrowing(const Rates& rates, std::uint32_t item) {
  return rates.percent[item];
}

std::uint32_t sharing(const SharedRates& rates) {
  std::uint32_t total = 0;
  for (std::uint32_t item = 0; item < kItems; ++item) {
    total += rate_sharing(rates, item);
  }
  return total;
}

std::uint32_t borrowing(const SharedRates& rates) {
  std::uint32_t total = 0;
  for (std::uint32_t item = 0; item < kItems; ++item) {
    total += rate_borrowing(*rates, item);
  }
  return total;
}

// region: Timing: every thread reads the same table
template <auto add_up>
void time_calls(benchmark::State& state) {
  static const SharedRates table = std::make_shared<Rates>();
  SharedRates rates = table;
  std::uint32_t total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(rates);
    total = add_up(rates);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * kItems);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_calls<sharing>)->Name("sharing")->Apply(sweep);
BENCHMARK(time_calls<borrowing>)->Name("borrowing")->Apply(sweep);
// endregion
