// region: Set-up: 8 million sorted ids, and random ones to look for
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

using namespace std::chrono;
using Ids = std::vector<std::uint32_t>;

// Every id is even, so half of all queries are found.
Ids make_table(int size) {
  Ids table(size);
  for (int i = 0; i < size; ++i) {
    table[i] = 2 * i;
  }
  return table;
}

// New ones every time. Every second one is in the table.
Ids make_queries(const Ids& table, int count) {
  static hotloop::Random random;
  Ids queries(count);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    queries[i] = 2 * random.below(table.size()) + i % 2;
  }
  return queries;
}
// endregion

constexpr int kTableSize = 8'000'000;
constexpr int kQueries = 60;

struct Side {
  duration<double> took{};
  int found = 0;
};

[[gnu::noinline]]
void look_up(const Ids& table, const Ids& queries, Side& side) {
  const auto start = steady_clock::now();
  for (const std::uint32_t id : queries) {
    side.found += std::binary_search(table.begin(), table.end(), id);
  }
  side.took += steady_clock::now() - start;
}

void contest(const Ids& table, Side& old_code, Side& new_code) {
  for (int round = 0; round < 50; ++round) {
    // New queries for each round, and the same for both sides.
    const Ids queries = make_queries(table, kQueries);
    look_up(table, queries, old_code);
    look_up(table, queries, new_code);
  }
}

// region: Each variant holds the whole contest, and reports one side
template <int kSide>
void report(benchmark::State& state) {
  const auto table = hotloop::cached(make_table, kTableSize);
  int found = 0;
  for (auto _ : state) {
    Side sides[2];
    contest(*table, sides[0], sides[1]);
    state.SetIterationTime(sides[kSide].took.count());
    found += sides[0].found + sides[1].found;
    benchmark::DoNotOptimize(found);
  }
  hotloop::check(state, found);
}

BENCHMARK(report<0>)->Name("old_code")->UseManualTime();
BENCHMARK(report<1>)->Name("new_code")->UseManualTime();
// endregion
