// region: Set-up: 4,096 status words, few enough to stay in cache
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

using Words = std::vector<std::uint32_t>;

constexpr int kMostFlags = 16;

struct Summary {
  std::uint32_t hash;
  std::array<std::uint32_t, kMostFlags> counts;
};

Words make_words(int count) {
  hotloop::Random random;
  Words words(count);
  for (std::uint32_t& word : words) {
    word = static_cast<std::uint32_t>(random.next());
  }
  return words;
}
// endregion

constexpr int kWordCount = 1 << 12;

std::uint32_t stir(std::uint32_t hash, std::uint32_t word) {
  hash = (hash ^ word) * 0x9e3779b1;
  return hash ^ (hash >> 15);
}

template <int kFlags>
Summary summarise(const Words& words) {
  std::uint32_t hash = 0;
  std::array<std::uint32_t, kMostFlags> counts{};
  for (const std::uint32_t word : words) {
    hash = stir(hash, word);
#pragma GCC unroll 16  // Write this loop out in full.
    for (int flag = 0; flag < kFlags; ++flag) {
      counts[flag] += (word >> flag) & 1;
    }
  }
  return {hash, counts};
}

// region: Timing: from no flags to 16
template <int... kFlags>
constexpr auto versions(std::integer_sequence<int, kFlags...>) {
  return std::array{summarise<kFlags>...};
}

void time_summary(benchmark::State& state) {
  constexpr auto kVersions =
      versions(std::make_integer_sequence<int, kMostFlags + 1>{});
  const auto chosen = kVersions.at(state.range(0));
  const auto words = hotloop::cached(make_words, kWordCount);
  Summary summary{};
  for (auto _ : state) {
    summary = chosen(*words);
    benchmark::DoNotOptimize(summary);
  }
  state.SetItemsProcessed(state.iterations() * words->size());
  // The hash is the part of the answer that all versions share.
  hotloop::check(state, summary.hash);
}

BENCHMARK(time_summary)
    ->Name("summarise")
    ->DenseRange(0, 4)
    ->DenseRange(6, kMostFlags, 2);
// endregion
