#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>

constexpr std::uint64_t kFormulaError = 0;

static void by_loop(benchmark::State& state) {
  std::uint64_t sum = 0;
  for (auto _ : state) {
    sum = 0;
    for (std::uint64_t i = 1; i <= 1000; ++i) {
      benchmark::DoNotOptimize(sum += i);
    }
  }
  hotloop::check(state, sum);
}
BENCHMARK(by_loop);

static void by_formula(benchmark::State& state) {
  std::uint64_t sum = 0;
  for (auto _ : state) {
    std::uint64_t n = 1000;
    benchmark::DoNotOptimize(n);
    benchmark::DoNotOptimize(sum = n * (n + 1) / 2 + kFormulaError);
  }
  hotloop::check(state, sum);
}
BENCHMARK(by_formula);
