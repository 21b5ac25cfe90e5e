// region: Set-up: raindrops of different sizes
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>

constexpr float kGravity = 9.81f;
constexpr float kTick = 0.001f;  // Seconds in one step.
// endregion

constexpr int kDrops = 1024;
constexpr int kSteps = 500;

struct Rain {
  std::array<float, kDrops> speed;
  std::array<float, kDrops> drag;
};

// A drop's speed one step later.
float fall(float speed, float drag) {
  return speed + kTick * (kGravity - drag * speed * speed);
}

void drop_by_drop(Rain& rain) {
  for (int i = 0; i < kDrops; ++i) {
    for (int step = 0; step < kSteps; ++step) {
      rain.speed[i] = fall(rain.speed[i], rain.drag[i]);
    }
  }
}

void step_by_step(Rain& rain) {
  for (int step = 0; step < kSteps; ++step) {
    for (int i = 0; i < kDrops; ++i) {
      rain.speed[i] = fall(rain.speed[i], rain.drag[i]);
    }
  }
}

// region: Timing: both loops, on the same rain
template <auto simulate>
void time_rain(benchmark::State& state) {
  hotloop::Random random;
  Rain rain;
  for (float& drag : rain.drag) {
    drag = 0.1f + 0.001f * random.below(1000);
  }
  for (auto _ : state) {
    rain.speed.fill(0);
    benchmark::DoNotOptimize(rain);
    simulate(rain);
    benchmark::DoNotOptimize(rain);
  }
  state.SetItemsProcessed(state.iterations() * kDrops * kSteps);
  hotloop::check(state, rain.speed);
}

BENCHMARK(time_rain<drop_by_drop>)->Name("drop_by_drop");
BENCHMARK(time_rain<step_by_step>)->Name("step_by_step");
// endregion
