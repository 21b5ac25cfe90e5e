// region: Set-up: load(), load_vector() and total(), all hidden
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <numeric>
#include <span>
#include <vector>

[[gnu::weak]] void load(std::span<int> ages) noexcept {
  std::iota(ages.begin(), ages.end(), 20);
}

[[gnu::weak]] void load_vector(std::vector<int>& ages) noexcept {
  std::iota(ages.begin(), ages.end(), 20);
}

[[gnu::weak]] int total(std::span<const int> ages) noexcept {
  return std::accumulate(ages.begin(), ages.end(), 0);
}
// endregion

constexpr std::size_t kSlots = 16;

inline void grow_older(std::span<int> ages) {
  for (std::size_t i = 0; i < ages.size(); ++i) {
    ++ages[i];
  }
}

int in_array() {
  std::array<int, kSlots> ages{};
  load(ages);
  grow_older(ages);
  return total(ages);
}

int lends_elements() {
  std::vector<int> ages(kSlots);
  load(ages);  // Takes a std::span<int>.
  grow_older(ages);
  return total(ages);
}

int lends_vector() {
  std::vector<int> ages(kSlots);
  load_vector(ages);  // Takes a std::vector<int>&.
  grow_older(ages);
  return total(ages);
}

// region: Timing
template <auto function>
void time_ages(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = function;
  int sum = 0;
  for (auto _ : state) {
    sum = call();
  }
  hotloop::check(state, sum);
}

BENCHMARK(time_ages<lends_vector>)->Name("lends_vector");
BENCHMARK(time_ages<lends_elements>)->Name("lends_elements");
BENCHMARK(time_ages<in_array>)->Name("in_array");
// endregion
