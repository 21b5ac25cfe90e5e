// region: Set-up: the thread pool
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "pool.h"
// endregion

constexpr std::less<double> before;

void serial(std::span<double> values) {
  std::sort(values.begin(), values.end(), before);
}

void parallel(std::span<double> values) {
  static const int pieces =
      std::bit_floor<unsigned>(hotloop::cores());
  const auto start = [&](std::int64_t piece) {
    return values.begin() + std::ssize(values) * piece / pieces;
  };

  // Each thread sorts one piece.
  pool().run(pieces, [&](int piece) {
    std::sort(start(piece), start(piece + 1), before);
  });

  // Neighbours are merged in pairs. Each round has half as many
  // pairs as the one before, and the last has only one.
  for (int width = 1; width < pieces; width *= 2) {
    pool().run(pieces / (2 * width), [&](int pair) {
      const int left = pair * 2 * width;
      std::inplace_merge(start(left), start(left + width),
                         start(left + 2 * width), before);
    });
  }
}

// region: Timing: other shuffled values for every sort
std::vector<double> make_values(int count) {
  hotloop::Random random;
  std::vector<double> values(count);
  for (double& value : values) {
    value = 1 + random.below(1'000'000'000);
  }
  return values;
}

template <auto sort>
void time_sort(benchmark::State& state) {
  const auto stock = hotloop::cached(make_values, 1 << 19);
  std::vector<double> values(state.range(0));
  hotloop::Random random;
  for (auto _ : state) {
    // The same values each time would train the branch predictor.
    const int from = random.below(stock->size() - values.size());
    std::copy_n(stock->begin() + from, values.size(), values.begin());
    sort(values);
    benchmark::DoNotOptimize(values.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  // As integers, since a check of those depends on their order.
  hotloop::check(state,
                 std::vector<int>(values.begin(), values.end()));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 1000, 10'000, 100'000}})->UseRealTime();
}

BENCHMARK(time_sort<serial>)->Name("serial")->Apply(sweep);
BENCHMARK(time_sort<parallel>)->Name("parallel")->Apply(sweep);
// endregion
