// region: Set-up: a costly filter()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <span>
#include <thread>
#include <vector>

using Pixels = std::span<std::uint32_t>;

// Tens of nanoseconds to a pixel, so memory is not the limit.
[[gnu::noinline]] void filter(Pixels pixels) {
  for (std::uint32_t& pixel : pixels) {
    std::uint64_t value = pixel;
    for (int round = 0; round < 16; ++round) {
      value = hotloop::mix(value + 1);
    }
    pixel = static_cast<std::uint32_t>(value);
  }
}
// endregion

// One of `bands` parts, whose sizes differ by one pixel at most.
Pixels band_of(Pixels image, int band, int bands) {
  const std::uint64_t size = image.size();
  const std::size_t first = size * band / bands;
  const std::size_t last = size * (band + 1) / bands;
  return image.subspan(first, last - first);
}

void fork_join(Pixels image, int threads) {
  std::vector<std::thread> helpers;
  for (int band = 1; band < threads; ++band) {
    helpers.emplace_back(filter, band_of(image, band, threads));
  }
  // The caller has a core too, so it takes a band.
  filter(band_of(image, 0, threads));
  for (std::thread& helper : helpers) {
    helper.join();
  }
}

// region: Timing: an icon and a picture, on 1 to 32 threads
void time_filter(benchmark::State& state) {
  const int threads = static_cast<int>(state.range(0));
  std::vector<std::uint32_t> image(state.range(1) * state.range(1));
  // Both images repeat one tile, so that both have one answer.
  constexpr std::size_t kTile = 61;
  for (std::size_t i = 0; i < image.size(); ++i) {
    image[i] = i % kTile;
  }
  for (auto _ : state) {
    fork_join(image, threads);
    benchmark::DoNotOptimize(image.data());
  }
  state.SetItemsProcessed(state.iterations() * image.size());
  hotloop::check(state, Pixels(image).first(kTile));
  hotloop::check(state, std::equal(image.begin() + kTile, image.end(),
                                   image.begin()));
}

BENCHMARK(time_filter)
    ->Name("fork-join")
    ->ArgNames({"threads", "side"})
    ->ArgsProduct({{1, 2, 3, 4, 8, 16, 32}, {64, 512}})
    ->UseRealTime();
// endregion
