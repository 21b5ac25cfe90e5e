// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <random>
#include <vector>

constexpr int kReads = 4096;
constexpr int kPlaces = 1 << 21;

struct Table {
  std::vector<std::uint32_t> values;
  std::vector<std::uint32_t> places;  // Random indices into values.
};
// endregion

// First try. Being volatile, the read cannot be optimised away.
std::uint32_t one_place(const Table& table, int first) {
  const volatile auto& value = table.values[table.places[first]];
  std::uint32_t sum = 0;
  for (int i = 0; i < kReads; ++i) {
    sum += value;
  }
  return sum;
}

// Second try: draw a new random place for every read.
std::uint32_t drawn(const Table& table, int) {
  static std::mt19937 engine;
  std::uniform_int_distribution<std::size_t> place(
      0, table.values.size() - 1);
  std::uint32_t sum = 0;
  for (int i = 0; i < kReads; ++i) {
    sum += table.values[place(engine)];
  }
  return sum;
}

// Third try: draw the places before the clock starts.
std::uint32_t prepared(const Table& table, int first) {
  std::uint32_t sum = 0;
  for (int i = 0; i < kReads; ++i) {
    sum += table.values[table.places[first + i]];
  }
  return sum;
}

// region: Timing: tables of 16 KiB, 1 MiB and 128 MiB
Table make_table(std::int64_t bytes) {
  const auto count = static_cast<std::uint32_t>(bytes / 4);
  // The values are all alike, so that the sums agree wherever each
  // loop reads. Writing them also gives the table real pages.
  Table table{std::vector<std::uint32_t>(count, 7),
              std::vector<std::uint32_t>(kPlaces)};
  hotloop::Random random;
  for (std::uint32_t& place : table.places) {
    place = random.below(count);
  }
  return table;
}

template <auto read>
void time_reads(benchmark::State& state) {
  const auto table = hotloop::cached(make_table, state.range(0));
  static int first = 0;
  for (auto _ : state) {
    first = (first + kReads) % kPlaces;
    benchmark::DoNotOptimize(read(*table, first));
  }
  state.SetItemsProcessed(state.iterations() * kReads);
  hotloop::check(state, read(*table, 0));
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(16 << 10)->Arg(1 << 20)->Arg(128 << 20);
}

BENCHMARK(time_reads<one_place>)->Name("one_place")->Apply(sizes);
BENCHMARK(time_reads<drawn>)->Name("drawn")->Apply(sizes);
BENCHMARK(time_reads<prepared>)->Name("prepared")->Apply(sizes);
// endregion
