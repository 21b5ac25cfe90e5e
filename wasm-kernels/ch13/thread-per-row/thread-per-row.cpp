// region: Set-up: an Image
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <thread>
#include <vector>

constexpr int kRowBytes = 4032 * 4;
constexpr int kRows = 128;

using Row = std::vector<std::uint8_t>;
using Image = std::vector<Row>;
// endregion

// __restrict promises that the two rows do not overlap.
void brighten(const std::uint8_t* __restrict in,
              std::uint8_t* __restrict out) {
  for (int i = 0; i < kRowBytes; ++i) {
    out[i] = 2 * in[i] + 1;
  }
}

void do_row(const Image& in, Image& out, int row) {
  brighten(in[row].data(), out[row].data());
}

void serial(const Image& in, Image& out) {
  for (int row = 0; row < kRows; ++row) {
    do_row(in, out, row);
  }
}

// A page cannot have thousands of threads, so they go in waves.
void thread_per_row(const Image& in, Image& out) {
  constexpr int kWave = 16;
  for (int first = 0; first < kRows; first += kWave) {
    std::vector<std::thread> threads;
    for (int row = first; row < first + kWave; ++row) {
      threads.emplace_back([&, row] { do_row(in, out, row); });
    }
    for (std::thread& thread : threads) {
      thread.join();
    }
  }
}

// region: Timing: a strip of a 12-megapixel photograph
Image make_image(int rows) {
  hotloop::Random random;
  Image image(rows, Row(kRowBytes));
  for (Row& row : image) {
    for (std::uint8_t& byte : row) {
      byte = random.below(128);
    }
  }
  return image;
}

template <auto filter>
void time_filter(benchmark::State& state) {
  const auto in = hotloop::cached(make_image, kRows);
  static Image out;
  out.assign(kRows, Row(kRowBytes));
  for (auto _ : state) {
    filter(*in, out);
    benchmark::DoNotOptimize(out.data());
  }
  state.SetItemsProcessed(state.iterations() * kRows);
  std::uint32_t checksum = 0;
  for (const Row& row : out) {
    checksum *= 31;
    for (const std::uint8_t byte : row) {
      checksum += byte;
    }
  }
  hotloop::check(state, checksum);
}

BENCHMARK(time_filter<serial>)->Name("serial")->UseRealTime();
BENCHMARK(time_filter<thread_per_row>)
    ->Name("thread per row")
    ->UseRealTime();
// endregion
