// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <vector>

using Price = std::uint64_t;
using Totals = std::array<Price, 4>;
// endregion

Price spread_of(Price bid, Price ask) {
  return ask - bid;
}
Price middle_of(Price bid, Price ask) {
  return (bid + ask) / 2;
}

struct Quotes {
  std::vector<Price> bid, ask;
  std::vector<Price> spread, middle;  // Worked out in advance.
};

// Four arrays, and nothing to do but add.
Totals stored(const Quotes& quotes) {
  Price bids = 0, asks = 0, spreads = 0, middles = 0;
  for (std::size_t i = 0; i < quotes.bid.size(); ++i) {
    bids += quotes.bid[i];
    asks += quotes.ask[i];
    spreads += quotes.spread[i];
    middles += quotes.middle[i];
  }
  return {bids, asks, spreads, middles};
}

// Two arrays, and the rest is worked out again every time.
Totals recomputed(const Quotes& quotes) {
  Price bids = 0, asks = 0, spreads = 0, middles = 0;
  for (std::size_t i = 0; i < quotes.bid.size(); ++i) {
    bids += quotes.bid[i];
    asks += quotes.ask[i];
    spreads += spread_of(quotes.bid[i], quotes.ask[i]);
    middles += middle_of(quotes.bid[i], quotes.ask[i]);
  }
  return {bids, asks, spreads, middles};
}

// region: Timing: 500 to four million quotes
Quotes make_quotes(std::int64_t count) {
  const auto column = [&] { return std::vector<Price>(count); };
  Quotes quotes{column(), column(), column(), column()};
  hotloop::Random random;
  for (std::size_t i = 0; i < quotes.bid.size(); ++i) {
    const Price bid = 1000 + random.below(9000);
    const Price ask = bid + 1 + random.below(50);
    quotes.bid[i] = bid;
    quotes.ask[i] = ask;
    quotes.spread[i] = spread_of(bid, ask);
    quotes.middle[i] = middle_of(bid, ask);
  }
  return quotes;
}

template <auto add_up>
void time_totals(benchmark::State& state) {
  const auto quotes = hotloop::cached(make_quotes, state.range(0));
  Totals totals{};
  for (auto _ : state) {
    totals = add_up(*quotes);
    benchmark::DoNotOptimize(totals);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, totals);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(500)->Arg(10'000)->Arg(200'000)->Arg(4'000'000);
}

BENCHMARK(time_totals<stored>)->Name("stored")->Apply(sizes);
BENCHMARK(time_totals<recomputed>)->Name("recomputed")->Apply(sizes);
// endregion
