#include "probes.h"

#include <algorithm>
#include <array>

#include "clock.h"

namespace hotloop::harness {
namespace {

void multiply(benchmark::State& state) {
  std::uint32_t value = 1;
  benchmark::DoNotOptimize(value);
  for (auto _ : state) {
    value = value * value + 3;
  }
  benchmark::DoNotOptimize(value);
}

// Integers, because Firefox keeps unused floating-point arithmetic.
void multiply_unused(benchmark::State& state) {
  std::uint32_t counter = 1;
  for (auto _ : state) {
    std::uint32_t value = ++counter;
#pragma GCC unroll 64
    for (int i = 0; i < 64; ++i) {
      value = value * value + counter;
    }
#ifdef __wasm__
    asm volatile("" : : "r"(value));
#endif
  }
}

}  // namespace

std::int64_t timer_tick_ns() {
  std::array<std::int64_t, 9> steps;
  for (std::int64_t& step : steps) {
    const std::int64_t before = now_ns();
    do {
      step = now_ns() - before;
    } while (step <= 0);
  }
  std::sort(steps.begin(), steps.end());
  return steps[steps.size() / 2];
}

Point arithmetic_probe(int threads) {
  static benchmark::internal::CallableBenchmark variant("arithmetic probe", &multiply);
  return {&variant, {}, threads};
}

Point dead_work_probe() {
  static benchmark::internal::CallableBenchmark variant("dead work probe", &multiply_unused);
  return {&variant, {}, 1};
}

}  // namespace hotloop::harness
