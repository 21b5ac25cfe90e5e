// region: Set-up: hash(), which is 16 multiplications in a row
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>

using Key = std::uint64_t;

[[gnu::always_inline]] inline Key hash(Key key) {
  using hotloop::mix;
  return mix(mix(mix(mix(mix(mix(mix(mix(key))))))));
}
// endregion

void unprotected(benchmark::State& state) {
  Key key = 2024, result = 0;
  for (auto _ : state) {
    result = hash(key);
  }
  hotloop::check(state, result);
}

void result_kept(benchmark::State& state) {
  Key key = 2024, result = 0;
  for (auto _ : state) {
    result = hash(key);
    benchmark::DoNotOptimize(result);
  }
  hotloop::check(state, result);
}

void key_hidden_too(benchmark::State& state) {
  Key key = 2024, result = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(key);
    result = hash(key);
    benchmark::DoNotOptimize(result);
  }
  hotloop::check(state, result);
}

BENCHMARK(key_hidden_too);
BENCHMARK(result_kept);
BENCHMARK(unprotected);
