#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <memory>

static int builds = 0;
static const auto token = std::make_shared<int>();

static std::shared_ptr<int> make_input(int, int) {
  ++builds;
  return token;
}

static void use_input(benchmark::State& state) {
  hotloop::cached(make_input, state.range(0), state.range(1));
  for (auto _ : state) {
  }
  state.counters["builds"] = builds;
  state.counters["alive"] = token.use_count() - 1;
  state.counters["random"] = hotloop::Random(0).next() >> 32;
}
BENCHMARK(use_input)->Name("a")->Args({1, 0})->Args({1, 1});
BENCHMARK(use_input)->Name("b")->Args({1, 0})->Args({2, 0});
