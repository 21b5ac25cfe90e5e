// region: Set-up: Boxes, Totals and a bit for each option
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

struct Boxes {
  std::vector<std::uint32_t> widths, heights, depths;
};

struct Totals {
  std::uint32_t width, height, depth, area, volume;
};

enum : unsigned {
  kWidth = 1,
  kHeight = 2,
  kDepth = 4,
  kArea = 8,
  kVolume = 16,
};

constexpr unsigned kOptions = 5;
constexpr unsigned kKeys = 1 << kOptions;
// endregion

[[gnu::always_inline]]
inline Totals measure(const Boxes& boxes, unsigned wanted) {
  Totals totals{};
  for (std::size_t i = 0; i < boxes.widths.size(); ++i) {
    const auto w = boxes.widths[i];
    const auto h = boxes.heights[i];
    const auto d = boxes.depths[i];
    // clang-format off
    if (wanted & kWidth) totals.width += w;
    if (wanted & kHeight) totals.height += h;
    if (wanted & kDepth) totals.depth += d;
    if (wanted & kArea) totals.area += 2 * (w * h + h * d + d * w);
    if (wanted & kVolume) totals.volume += w * h * d;
    // clang-format on
  }
  return totals;
}

Totals tested(const Boxes& boxes, unsigned wanted) {
  return measure(boxes, wanted);
}

template <unsigned kWanted>
Totals specialised(const Boxes& boxes) {
  return measure(boxes, kWanted);
}

// {specialised<0>, specialised<1>, ... specialised<31>}
constexpr auto kVersions =
    []<std::size_t... kKey>(std::index_sequence<kKey...>) {
      return std::array{&specialised<kKey>...};
    }(std::make_index_sequence<kKeys>());

Totals dispatched(const Boxes& boxes, unsigned wanted) {
  return kVersions[wanted % kKeys](boxes);
}

// region: Timing: 2,000 boxes, with more and more options on
template <auto function>
void time_measure(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = function;
  hotloop::Random random;
  Boxes boxes;
  for (int i = 0; i < 2000; ++i) {
    boxes.widths.push_back(1 + random.below(100));
    boxes.heights.push_back(1 + random.below(100));
    boxes.depths.push_back(1 + random.below(100));
  }
  const unsigned wanted = (1 << state.range(0)) - 1;
  Totals totals{};
  for (auto _ : state) {
    totals = call(boxes, wanted);
  }
  state.SetItemsProcessed(state.iterations() * boxes.widths.size());
  const auto [width, height, depth, area, volume] = totals;
  hotloop::check(state,
                 std::array{width, height, depth, area, volume});
}

BENCHMARK(time_measure<tested>)->Name("tested")->DenseRange(1, 5);
BENCHMARK(time_measure<dispatched>)
    ->Name("dispatched")
    ->DenseRange(1, 5);
// endregion
