// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <list>
#include <numeric>
#include <vector>
// endregion

// The first variant is the baseline.
template <class Container>
void sum(benchmark::State& state) {
  Container values(100'000);
  std::iota(values.begin(), values.end(), 0);
  std::uint32_t total = 0;
  for (auto _ : state) {
    total += std::accumulate(values.begin(), values.end(), 0U);
    benchmark::DoNotOptimize(values);
  }
  state.SetItemsProcessed(state.iterations() * values.size());
  hotloop::check(state, total);
}

BENCHMARK(sum<std::list<std::uint32_t>>)->Name("list");
BENCHMARK(sum<std::vector<std::uint32_t>>)->Name("vector");
