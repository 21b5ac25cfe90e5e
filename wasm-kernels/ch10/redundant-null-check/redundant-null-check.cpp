// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <utility>
// endregion

inline void swap_if_there(int* a, int* b) {
  if (a != nullptr && b != nullptr) {
    std::swap(*a, *b);
  }
}

// Tests both pointers, and then its helper tests them again.
void careful(int* a, int* b) {
  if (a == nullptr || b == nullptr) {
    return;
  }
  swap_if_there(a, b);
}

// Tests them once.
void lean(int* a, int* b) {
  if (a == nullptr || b == nullptr) {
    return;
  }
  std::swap(*a, *b);
}

// The same argument, about delete.
void guarded_delete(int* number) {
  if (number != nullptr) {
    delete number;
  }
}

void plain_delete(int* number) {
  delete number;
}

// region: Timing: swap pairs of numbers, and then delete them
constexpr int kCount = 256;

template <auto swap, auto release>
void time_swaps(benchmark::State& state) {
  // Volatile, so that what runs is the function in the listing,
  // and not a copy that has been inlined here.
  const volatile auto call = swap;
  int* numbers[kCount] = {};
  for (int i = 1; i < kCount; ++i) {
    numbers[i] = new int(i);
  }
  for (auto _ : state) {
    for (int i = 0; i < kCount; i += 2) {
      call(numbers[i], numbers[i + 1]);
    }
  }
  state.SetItemsProcessed(state.iterations() * kCount / 2);
  for (int* number : numbers) {
    hotloop::check(state, number != nullptr ? *number : 0);
    release(number);
  }
}

BENCHMARK(time_swaps<careful, guarded_delete>)->Name("careful");
BENCHMARK(time_swaps<lean, plain_delete>)->Name("lean");
// endregion
