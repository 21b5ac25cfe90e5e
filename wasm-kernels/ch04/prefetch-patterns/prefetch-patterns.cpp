// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <vector>

using Route = std::vector<std::uint32_t>;

constexpr std::uint32_t kRecords = 1 << 20;
constexpr int kRoutes = 5;
constexpr int kReads = 4096;

// Each record holds a link for every route, so one table serves all.
struct alignas(64) Record {
  std::uint32_t next[kRoutes];
  std::uint32_t value[kRoutes];
};
// endregion

// Every route is walked by this loop, one link at a time.
std::uint32_t walk(const std::vector<Record>& table, int route,
                   std::uint32_t& position) {
  std::uint32_t sum = 0;
  std::uint32_t at = position;
  for (int i = 0; i < kReads; ++i) {
    sum += table[at].value[route];
    at = table[at].next[route];
  }
  position = at;
  return sum;
}

// The count is a power of two, so an odd stride visits every record.
Route strided(int stride) {
  Route route(kRecords);
  for (std::uint32_t step = 0; step < kRecords; ++step) {
    route[step] = step * stride % kRecords;
  }
  return route;
}

Route shuffled() {
  Route route = strided(1);
  hotloop::Random().shuffle(route);
  return route;
}

std::vector<Route> routes() {
  return {shuffled(), strided(1), strided(-1), strided(3),
          strided(1001)};
}

// region: Timing: five routes through the same 64 MiB
struct Table {
  std::vector<Record> records;
  std::vector<Route> routes;
};

Table make_table(int) {
  Table table{std::vector<Record>(kRecords), routes()};
  for (int route = 0; route < kRoutes; ++route) {
    const Route& order = table.routes[route];
    for (std::uint32_t step = 0; step < kRecords; ++step) {
      Record& record = table.records[order[step]];
      record.next[route] = order[(step + 1) % kRecords];
      record.value[route] = step;
    }
  }
  return table;
}

template <int kRoute>
void time_route(benchmark::State& state) {
  const auto table = hotloop::cached(make_table, 0);
  const std::uint32_t start = table->routes[kRoute][0];
  // Each walk goes on from the last, to records not seen lately.
  static std::uint32_t position = start;
  for (auto _ : state) {
    benchmark::DoNotOptimize(walk(table->records, kRoute, position));
  }
  state.SetItemsProcessed(state.iterations() * kReads);
  std::uint32_t checked = start;
  hotloop::check(state, walk(table->records, kRoute, checked));
}

BENCHMARK(time_route<0>)->Name("shuffled");
BENCHMARK(time_route<1>)->Name("forwards");
BENCHMARK(time_route<2>)->Name("backwards");
BENCHMARK(time_route<3>)->Name("short_stride");
BENCHMARK(time_route<4>)->Name("long_stride");
// endregion
