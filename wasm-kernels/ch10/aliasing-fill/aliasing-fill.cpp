// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstddef>
#include <cstring>
#include <vector>
// endregion

void plain(char* text, char* marks, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    text[i] = '.';
    marks[i] = '#';
  }
}

void promised(char* __restrict text, char* __restrict marks,
              std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    text[i] = '.';
    marks[i] = '#';
  }
}

void two_fills(char* text, char* marks, std::size_t size) {
  std::memset(text, '.', size);
  std::memset(marks, '#', size);
}

// region: Timing: two buffers that do not overlap
template <auto fill>
void time_fill(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = fill;
  const std::size_t size = state.range(0);
  std::vector<char> memory(2 * size + 64);
  char* const text = memory.data();
  char* const marks = text + size + 64;
  for (auto _ : state) {
    call(text, marks, size);
  }
  hotloop::check(state, memory);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{16, 128, 1024, 8192}});
}

BENCHMARK(time_fill<plain>)->Name("plain")->Apply(sweep);
BENCHMARK(time_fill<promised>)->Name("promised")->Apply(sweep);
BENCHMARK(time_fill<two_fills>)->Name("two_fills")->Apply(sweep);
// endregion
