// region: Set-up: 262,144 pixels of random brightness
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

using Pixel = std::uint8_t;

// Far too many for the branch predictor to learn by heart.
constexpr int kPixelCount = 1 << 18;

std::vector<Pixel> make_image(int count) {
  hotloop::Random random;
  std::vector<Pixel> image(count);
  for (Pixel& pixel : image) {
    pixel = random.below(256);
  }
  return image;
}
// endregion

constexpr Pixel kLimit = 128;

void conditional(std::span<const Pixel> in, std::span<Pixel> out) {
  for (std::size_t i = 0; i < in.size(); ++i) {
    out[i] = in[i] > kLimit ? kLimit : in[i];
  }
}

constexpr auto kCapped = [] {
  std::array<Pixel, 256> capped{};
  for (int value = 0; value < 256; ++value) {
    capped[value] = std::min<int>(value, kLimit);
  }
  return capped;
}();

void table(std::span<const Pixel> in, std::span<Pixel> out) {
  for (std::size_t i = 0; i < in.size(); ++i) {
    out[i] = kCapped[in[i]];
  }
}

// region: Timing: the input never changes, so every pass is alike
template <auto cap>
void time_cap(benchmark::State& state) {
  const auto image = hotloop::cached(make_image, kPixelCount);
  std::vector<Pixel> capped(image->size());
  for (auto _ : state) {
    cap(*image, capped);
    benchmark::DoNotOptimize(capped);
  }
  state.SetItemsProcessed(state.iterations() * image->size());
  hotloop::check(state, capped);
}

BENCHMARK(time_cap<conditional>)->Name("conditional");
BENCHMARK(time_cap<table>)->Name("table");
// endregion
