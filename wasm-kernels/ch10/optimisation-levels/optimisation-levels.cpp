// region: Set-up: UNOPTIMISED switches one function's optimiser off
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <numeric>
#include <vector>

#ifdef __clang__
#define UNOPTIMISED [[clang::optnone]]
#else
#define UNOPTIMISED [[gnu::optimize("O0")]]
#endif

using Readings = std::vector<int>;
// endregion

int tidy(const Readings& readings) {
  int total = 0;
  for (const int reading : readings) {
    total += reading;
  }
  return total;
}

int raw(const Readings& readings) {
  int total = 0;
  const int* end = readings.data() + readings.size();
  for (const int* at = readings.data(); at != end; ++at) {
    total += *at;
  }
  return total;
}

// The same two again, word for word.
UNOPTIMISED int tidy_off(const Readings& readings) {
  int total = 0;
  for (const int reading : readings) {
    total += reading;
  }
  return total;
}

UNOPTIMISED int raw_off(const Readings& readings) {
  int total = 0;
  const int* end = readings.data() + readings.size();
  for (const int* at = readings.data(); at != end; ++at) {
    total += *at;
  }
  return total;
}

// region: Timing: 4,000 readings
template <auto total_of>
void time_total(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = total_of;
  hotloop::Random random;
  Readings readings(4000);
  for (int& reading : readings) {
    reading = random.below(1000);
  }
  int total = 0;
  for (auto _ : state) {
    total = call(readings);
  }
  state.SetItemsProcessed(state.iterations() * readings.size());
  hotloop::check(state, total);
}

BENCHMARK(time_total<tidy>)->Name("tidy");
BENCHMARK(time_total<raw>)->Name("raw");
BENCHMARK(time_total<tidy_off>)->Name("tidy_off");
BENCHMARK(time_total<raw_off>)->Name("raw_off");
// endregion
