// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
// endregion

// This lab has undefined behaviour on purpose. The result that it
// affects is stored, and is never used or checked.

// Precondition: the new balance fits in an int.
int settle(int balance, int deposit, int fee) {
  return balance + deposit - fee;
}

int settle_wide(int balance, int deposit, int fee) {
  return static_cast<int>(std::int64_t{balance} + deposit - fee);
}

// Each account gets a deposit of 10, and pays a fee of 12.
constexpr std::array kBalances = {0, 250, -40, 2'147'483'645};

// region: Timing: settle the accounts, and check the first three
template <auto function>
void time_accounts(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  int (*volatile update)(int, int, int) = function;
  auto after = kBalances;
  for (auto _ : state) {
    for (unsigned i = 0; i < after.size(); ++i) {
      after[i] = update(kBalances[i], 10, 12);
    }
    benchmark::DoNotOptimize(after);
  }
  state.SetItemsProcessed(state.iterations() * after.size());
  hotloop::check(state, std::array{after[0], after[1], after[2]});
}

BENCHMARK(time_accounts<settle>)->Name("settle");
BENCHMARK(time_accounts<settle_wide>)->Name("settle_wide");
// endregion
