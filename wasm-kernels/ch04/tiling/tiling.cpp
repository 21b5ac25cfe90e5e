// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <vector>
// endregion

constexpr int kTile = 8;     // It divides every size that is timed.
constexpr int kPadding = 0;  // Unused cells at the end of each row.

// The score that each member gave each other, row after row.
struct Scores {
  int members;
  std::vector<std::uint8_t> cells;

  std::uint8_t given(int from, int to) const {
    return cells[from * (members + kPadding) + to];
  }
};

std::uint32_t by_rows(const Scores& scores) {
  std::uint32_t sum = 0;
  for (int a = 0; a < scores.members; ++a) {
    for (int b = 0; b < scores.members; ++b) {
      sum += std::min(scores.given(a, b), scores.given(b, a));
    }
  }
  return sum;
}

std::uint32_t by_tiles(const Scores& scores) {
  std::uint32_t sum = 0;
  for (int top = 0; top < scores.members; top += kTile) {
    for (int left = 0; left < scores.members; left += kTile) {
      for (int a = top; a < top + kTile; ++a) {
        for (int b = left; b < left + kTile; ++b) {
          sum += std::min(scores.given(a, b), scores.given(b, a));
        }
      }
    }
  }
  return sum;
}

// region: Timing: 64 to 4,096 members
Scores make_scores(int members) {
  const int row = members + kPadding;
  Scores scores{members, std::vector<std::uint8_t>(members * row)};
  hotloop::Random random;
  for (int from = 0; from < members; ++from) {
    for (int to = 0; to < members; ++to) {
      scores.cells[from * row + to] =
          static_cast<std::uint8_t>(random.below(101));
    }
  }
  return scores;
}

template <auto add_up>
void time_sum(benchmark::State& state) {
  const auto members = static_cast<int>(state.range(0));
  const auto scores = hotloop::cached(make_scores, members);
  std::uint32_t sum = 0;
  for (auto _ : state) {
    sum = add_up(*scores);
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * members * members);
  hotloop::check(state, sum);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(64)->Arg(256)->Arg(1024)->Arg(4096);
}

BENCHMARK(time_sum<by_rows>)->Name("by_rows")->Apply(sizes);
BENCHMARK(time_sum<by_tiles>)->Name("by_tiles")->Apply(sizes);
// endregion
