// region: Set-up: a picture of 256 by 256 pixels
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>

using Pixel = std::uint32_t;  // Red, green and blue, a byte each.
using Picture = std::array<Pixel, 256 * 256>;

Picture make_picture(int seed) {
  hotloop::Random random(seed);
  Picture picture;
  for (Pixel& pixel : picture) {
    pixel = random.below(1 << 24);
  }
  return picture;
}
// endregion

unsigned green(Pixel pixel) {
  return pixel >> 8 & 0xff;
}

// The same, but sure to have a row of its own in a profile.
[[gnu::noinline]] unsigned green_apart(Pixel pixel) {
  return pixel >> 8 & 0xff;
}

[[gnu::noinline]] unsigned inlined(const Picture& picture) {
  unsigned total = 0;
  for (const Pixel pixel : picture) {
    total += green(pixel);
  }
  return total;
}

[[gnu::noinline]] unsigned called(const Picture& picture) {
  unsigned total = 0;
  for (const Pixel pixel : picture) {
    total += green_apart(pixel);
  }
  return total;
}

// region: Timing
template <auto add_up>
void time_total(benchmark::State& state) {
  const auto picture = hotloop::cached(make_picture, 1);
  unsigned total = 0;
  for (auto _ : state) {
    total = add_up(*picture);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * picture->size());
  hotloop::check(state, total);
}

BENCHMARK(time_total<inlined>)->Name("inlined");
BENCHMARK(time_total<called>)->Name("called");
// endregion
