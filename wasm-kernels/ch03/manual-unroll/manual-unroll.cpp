// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstddef>
#include <cstdint>
#include <vector>
// endregion

using Number = double;
using Numbers = std::vector<Number>;

Number plain(const Numbers& numbers) {
  Number total = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    total += numbers[i];
  }
  return total;
}

Number unrolled(const Numbers& numbers) {
  Number total = 0;
  const std::size_t pairs = numbers.size() / 2;
  for (std::size_t i = 0; i < pairs; ++i) {
    total += numbers[2 * i];
    total += numbers[2 * i + 1];
  }
  if (numbers.size() % 2 == 1) {
    total += numbers.back();
  }
  return total;
}

// region: Timing: 2,049 numbers, few enough to stay in cache
// Small whole numbers, so that no sum is rounded.
Numbers make_numbers(int count) {
  hotloop::Random random;
  Numbers numbers(count);
  for (Number& number : numbers) {
    number = static_cast<Number>(random.below(1'000));
  }
  return numbers;
}

// Keeps the timing code from affecting how the loop is compiled.
template <auto add_up>
[[gnu::noinline]] Number call(const Numbers& numbers) {
  return add_up(numbers);
}

template <auto add_up>
void time_sum(benchmark::State& state) {
  // An odd number, so that the check covers the left-over one.
  Numbers numbers = make_numbers(2'049);
  Number total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(numbers);
    total = call<add_up>(numbers);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * numbers.size());
  hotloop::check(state, total);
}

BENCHMARK(time_sum<plain>)->Name("plain");
BENCHMARK(time_sum<unrolled>)->Name("unrolled");
// endregion
