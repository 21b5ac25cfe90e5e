// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <functional>
#include <vector>

using Scores = std::vector<int>;
// endregion

inline bool is_higher(int a, int b) {
  return a > b;
}

void sort_by_pointer(Scores& scores) {
  std::sort(scores.begin(), scores.end(), is_higher);
}

void sort_by_lambda(Scores& scores) {
  const auto order = [](int a, int b) { return is_higher(a, b); };
  std::sort(scores.begin(), scores.end(), order);
}

// A much smaller algorithm, called in the same two ways.
inline bool is_fail(int score) {
  return score < 400;
}

int find_by_pointer(const Scores& scores) {
  return std::find_if(scores.begin(), scores.end(), is_fail) -
         scores.begin();
}

int find_by_lambda(const Scores& scores) {
  const auto test = [](int score) { return is_fail(score); };
  return std::find_if(scores.begin(), scores.end(), test) -
         scores.begin();
}

// region: Timing: sort 20,000 scores, and find the first fail
template <auto sort, auto find>
void time_sort(benchmark::State& state) {
  hotloop::Random random;
  Scores unsorted(20'000);
  for (int& score : unsorted) {
    score = random.below(1000);
  }
  Scores scores;
  for (auto _ : state) {
    scores = unsorted;
    sort(scores);
    benchmark::DoNotOptimize(scores);
  }
  state.SetItemsProcessed(state.iterations() * unsorted.size());
  hotloop::check(state, scores);
  hotloop::check(state, find(scores));
}

BENCHMARK(time_sort<sort_by_pointer, find_by_pointer>)
    ->Name("pointer");
BENCHMARK(time_sort<sort_by_lambda, find_by_lambda>)->Name("lambda");
// endregion
