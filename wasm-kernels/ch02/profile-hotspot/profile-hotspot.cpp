// region: Set-up: a file of 5,000 names
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

using namespace std::chrono;
using Lines = std::vector<std::string>;

enum Step { kSplit, kSort, kChecksum, kOther };

std::string make_file(int lines) {
  hotloop::Random random;
  std::string file;
  for (int line = 0; line < lines; ++line) {
    for (int letter = 0; letter < 23; ++letter) {
      file += static_cast<char>('a' + random.below(26));
    }
    file += '\n';
  }
  return file;
}
// endregion

constexpr int kLines = 5000;

Lines split(const std::string& file) {
  Lines lines;
  std::string rest = file;
  while (!rest.empty()) {
    const auto end = rest.find('\n');
    lines.emplace_back(rest.substr(0, end));
    rest = rest.substr(end + 1);
  }
  return lines;
}

// region: checksum(): a CRC, worked out bit by bit
std::uint32_t checksum(const Lines& lines) {
  std::uint32_t crc = ~0u;
  for (const std::string& line : lines) {
    for (const unsigned char byte : line) {
      crc ^= byte;
      for (int bit = 0; bit < 8; ++bit) {
        crc = (crc >> 1) ^ (crc & 1) * 0xedb88320;
      }
    }
  }
  return ~crc;
}
// endregion

std::atomic<Step> current = kOther;  // Where the program is now.
std::atomic<bool> finished;

// The whole profiler. It runs on a thread of its own.
void take_samples(std::vector<Step>& samples) {
  while (!finished) {
    std::this_thread::sleep_for(100us);
    samples.push_back(current);
  }
}

// region: The program, and a stopwatch to check the samples against
// Every variant runs all three steps, and reports on one of them.
template <Step kWatched>
void profile(benchmark::State& state) {
  const auto file = hotloop::cached(make_file, kLines);
  const auto run = [&state](Step step, auto action) {
    current = step;
    const auto start = steady_clock::now();
    action();
    const duration<double> took = steady_clock::now() - start;
    current = kOther;
    if (step == kWatched) {
      state.SetIterationTime(took.count());
    }
  };

  std::vector<Step> samples;
  finished = false;
  std::thread profiler([&samples] { take_samples(samples); });
  std::uint32_t crc = 0;
  for (auto _ : state) {
    Lines lines;
    run(kSplit, [&] { lines = split(*file); });
    run(kSort, [&] { std::sort(lines.begin(), lines.end()); });
    run(kChecksum,
        [&] { benchmark::DoNotOptimize(crc = checksum(lines)); });
  }
  finished = true;
  profiler.join();

  std::erase(samples, kOther);
  const double hits = std::ranges::count(samples, kWatched);
  state.counters["samples_percent"] =
      samples.empty() ? 0 : 100 * hits / samples.size();
  hotloop::check(state, crc);
}

BENCHMARK(profile<kSplit>)->Name("split")->UseManualTime();
BENCHMARK(profile<kSort>)->Name("sort")->UseManualTime();
BENCHMARK(profile<kChecksum>)->Name("checksum")->UseManualTime();
// endregion
