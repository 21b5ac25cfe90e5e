// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <numeric>
#include <vector>

constexpr int kReads = 4096;
// endregion

struct alignas(64) Record {
  std::uint32_t next;  // The index of the record to visit after this.
  std::uint32_t value;
};

struct Table {
  std::vector<Record> records;
  std::vector<std::uint32_t> order;  // The same route, as a list.
};

// Each record says where to go next.
std::uint32_t chained(const Table& table, std::uint32_t start) {
  std::uint32_t sum = 0;
  std::uint32_t at = table.order[start];
  for (int i = 0; i < kReads; ++i) {
    sum += table.records[at].value;
    at = table.records[at].next;
  }
  return sum;
}

// The same records in the same order, but the list says where.
std::uint32_t listed(const Table& table, std::uint32_t start) {
  std::uint32_t sum = 0;
  for (int i = 0; i < kReads; ++i) {
    sum += table.records[table.order[start + i]].value;
  }
  return sum;
}

// region: Timing: one shuffled route through 8 KiB to 128 MiB
Table make_table(std::int64_t bytes) {
  const auto count =
      static_cast<std::uint32_t>(bytes / sizeof(Record));
  Table table{std::vector<Record>(count),
              std::vector<std::uint32_t>(count)};
  std::iota(table.order.begin(), table.order.end(), 0);
  hotloop::Random().shuffle(table.order);
  // The route is a circle, so a walk may start anywhere on it.
  for (int i = 0; i < kReads; ++i) {
    table.order.push_back(table.order[i]);
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    table.records[table.order[i]] = {table.order[i + 1], i};
  }
  return table;
}

// Each walk goes on from the last one, of either kind. Starting
// again would visit only what that one had left in the cache.
std::uint32_t position = 0;

template <auto walk>
void time_walk(benchmark::State& state) {
  const auto table = hotloop::cached(make_table, state.range(0));
  for (auto _ : state) {
    position = (position + kReads) % table->records.size();
    benchmark::DoNotOptimize(walk(*table, position));
  }
  state.SetItemsProcessed(state.iterations() * kReads);
  hotloop::check(state, walk(*table, 0));
}

BENCHMARK(time_walk<chained>)
    ->Name("chained")
    ->RangeMultiplier(2)
    ->Range(8 << 10, 128 << 20);
BENCHMARK(time_walk<listed>)
    ->Name("listed")
    ->RangeMultiplier(2)
    ->Range(8 << 10, 128 << 20);
// endregion
