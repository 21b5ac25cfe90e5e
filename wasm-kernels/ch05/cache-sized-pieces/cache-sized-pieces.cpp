// region: Set-up: brighten(), tint() and invert()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

struct alignas(128) Row {
  std::uint32_t pixels[256];
};
using Rows = std::span<Row>;

template <class Change>
void for_each_pixel(Rows rows, Change change) {
  for (Row& row : rows) {
#pragma GCC unroll 8
    for (std::uint32_t& pixel : row.pixels) {
      pixel = change(pixel);
    }
  }
}

// Stand-ins for filters from a library, which cannot be merged.
[[gnu::noinline]] void brighten(Rows rows) {
  for_each_pixel(rows, [](std::uint32_t p) { return p + 0x010101; });
}
[[gnu::noinline]] void tint(Rows rows) {
  for_each_pixel(rows, [](std::uint32_t p) { return p ^ 0x000300; });
}
[[gnu::noinline]] void invert(Rows rows) {
  for_each_pixel(rows, [](std::uint32_t p) { return ~p; });
}
// endregion

// The image is 128 MiB, in rows of 1 KiB. Each thread gets its own
// equal share of the rows.
constexpr std::size_t kRows = 128 * 1024;
constexpr std::size_t kPieceRows = 16;

void whole_passes(Rows rows) {
  brighten(rows);
  tint(rows);
  invert(rows);
}

void in_pieces(Rows rows) {
  while (!rows.empty()) {
    const std::size_t size = std::min(kPieceRows, rows.size());
    whole_passes(rows.first(size));
    rows = rows.subspan(size);
  }
}

// region: Timing: both ways, from one thread to all of your cores
Rows my_share(const benchmark::State& state) {
  static std::vector<Row> image(kRows);
  const std::size_t each = kRows / state.threads();
  return Rows(image).subspan(each * state.thread_index(), each);
}

template <void (*kFilter)(Rows)>
void time_filters(benchmark::State& state) {
  const Rows mine = my_share(state);
  // The image is kept between calls, so only these are checked.
  mine.front() = mine.back() = Row{};
  for (auto _ : state) {
    kFilter(mine);
  }
  state.SetItemsProcessed(state.iterations() * mine.size());
  hotloop::check(state, mine.front().pixels);
  hotloop::check(state, mine.back().pixels);
}

BENCHMARK(time_filters<whole_passes>)
    ->Name("whole_passes")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(time_filters<in_pieces>)
    ->Name("in_pieces")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
