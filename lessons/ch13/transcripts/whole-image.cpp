// Brightens a whole 12-megapixel image with more and more threads,
// and counts the context switches of each pass.
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <thread>
#include <vector>

constexpr int kRowBytes = 4032 * 4;
constexpr int kRows = 3024;
constexpr int kPasses = 15;

using Image = std::vector<std::uint8_t>;

void brighten(const std::uint8_t* __restrict in,
              std::uint8_t* __restrict out, int rows) {
  for (int i = 0; i < rows * kRowBytes; ++i) {
    out[i] = 2 * in[i] + 1;
  }
}

void fork_join(const Image& in, Image& out, int threads) {
  const auto do_band = [&](int band) {
    const int first = kRows * band / threads;
    const int last = kRows * (band + 1) / threads;
    brighten(&in[first * kRowBytes], &out[first * kRowBytes],
             last - first);
  };
  std::vector<std::jthread> helpers;
  for (int band = 1; band < threads; ++band) {
    helpers.emplace_back(do_band, band);
  }
  do_band(0);
}

long context_switches() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw + usage.ru_nivcsw;
}

int main() {
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  Image in(kRows * kRowBytes);
  for (std::size_t i = 0; i < in.size(); ++i) {
    in[i] = i % 127;
  }

  std::puts("threads  median ms  speed-up  context switches");
  double alone = 0;
  for (const int threads : {1, 2, 4, 16, 64, 256, 1024, kRows}) {
    Image out(in.size());
    std::vector<double> times;
    const long before = context_switches();
    for (int pass = 0; pass < kPasses; ++pass) {
      const auto start = Clock::now();
      fork_join(in, out, threads);
      times.push_back(Milliseconds(Clock::now() - start).count());
    }
    const long switches = (context_switches() - before) / kPasses;
    if (!std::equal(
            in.begin(), in.end(), out.begin(),
            [](int was, int is) { return is == 2 * was + 1; })) {
      std::puts("The image is wrong.");
      return 1;
    }
    std::sort(times.begin(), times.end());
    const double median = times[kPasses / 2];
    alone = threads == 1 ? median : alone;
    std::printf("%7d %10.1f %8.2fx %17ld\n", threads, median,
                alone / median, switches);
  }
}
