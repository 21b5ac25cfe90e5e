// region: Set-up: the thread pool of the last lesson
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "pool.h"
// endregion

// A droplet in a cloud grows more slowly as it gets larger.
constexpr auto grow = [](double& radius) {
  for (int step = 0; step < 32; ++step) {
    radius += 1 / radius;
  }
};

void serial(std::span<double> radii) {
  std::for_each(radii.begin(), radii.end(), grow);
}

// What a parallel for_each does: it cuts the range into a few
// pieces for each core, and the pool's threads take them in turn.
void parallel(std::span<double> radii) {
  static const int pieces = 4 * hotloop::cores();
  pool().run(pieces,
             [&](int piece) { serial(part(radii, piece, pieces)); });
}

// region: Timing: from a few droplets to many
template <auto grow_all>
void time_growth(benchmark::State& state) {
  static std::vector<double> radii;
  radii.resize(state.range(0));
  std::iota(radii.begin(), radii.end(), 1.0);
  for (auto _ : state) {
    grow_all(radii);
    benchmark::DoNotOptimize(radii.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state,
                 std::accumulate(radii.begin(), radii.end(), 0.0));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{10, 100, 1000, 10'000, 100'000}})
      ->UseRealTime();
}

BENCHMARK(time_growth<serial>)->Name("serial")->Apply(sweep);
BENCHMARK(time_growth<parallel>)->Name("parallel")->Apply(sweep);
// endregion
