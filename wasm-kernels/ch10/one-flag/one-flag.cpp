// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <span>
#include <vector>

using Radii = std::span<std::uint32_t>;
// endregion

void tested(Radii radii, bool enlarge) {
  for (std::uint32_t& radius : radii) {
    if (enlarge) {
      radius += 3;
    } else {
      radius -= 3;
    }
  }
}

template <bool kEnlarge>
inline void resize(Radii radii) {
  for (std::uint32_t& radius : radii) {
    if constexpr (kEnlarge) {
      radius += 3;
    } else {
      radius -= 3;
    }
  }
}

void dispatched(Radii radii, bool enlarge) {
  if (enlarge) {
    resize<true>(radii);
  } else {
    resize<false>(radii);
  }
}

// region: Timing: enlarge 4,000 circles twice, and shrink them once
template <auto function>
void time_resize(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = function;
  std::vector<std::uint32_t> radii(4000, 100);
  for (auto _ : state) {
    call(radii, true);
    call(radii, true);
    call(radii, false);
  }
  state.SetItemsProcessed(state.iterations() * 3 * radii.size());
  hotloop::check(state, radii);
}

BENCHMARK(time_resize<tested>)->Name("tested");
BENCHMARK(time_resize<dispatched>)->Name("dispatched");
// endregion
