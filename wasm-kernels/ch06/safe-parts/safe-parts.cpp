// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <mutex>

constexpr int kOpening = 500;
constexpr int kTransfers = 100;
// endregion

// region: Account, whose add() and balance() each lock its mutex
class Account {
 public:
  void add(int amount) {
    const std::lock_guard lock(mutex_);
    balance_ += amount;
  }
  int balance() {
    const std::lock_guard lock(mutex_);
    return balance_;
  }

 private:
  std::mutex mutex_;
  int balance_ = kOpening;
};
// endregion

class SafeParts {
 public:
  void transfer(int from, int to, int amount) {
    accounts_[from].add(-amount);
    accounts_[to].add(amount);
  }
  int total() {
    return accounts_[0].balance() + accounts_[1].balance();
  }

 private:
  std::array<Account, 2> accounts_;
};

class SafeWhole {
 public:
  void transfer(int from, int to, int amount) {
    const std::lock_guard lock(mutex_);
    balances_[from] -= amount;
    balances_[to] += amount;
  }
  int total() {
    const std::lock_guard lock(mutex_);
    return balances_[0] + balances_[1];
  }

 private:
  std::mutex mutex_;
  std::array<int, 2> balances_{kOpening, kOpening};
};

// region: Timing: each thread makes a transfer and then an audit
template <class Bank>
void time_bank(benchmark::State& state) {
  alignas(128) static Bank bank;
  std::int64_t wrong = 0;
  for (auto _ : state) {
    for (int i = 0; i < kTransfers; ++i) {
      bank.transfer(i % 2, 1 - i % 2, 10);
      wrong += bank.total() != 2 * kOpening;
    }
  }
  state.SetItemsProcessed(state.iterations() * kTransfers);
  state.counters["wrong_percent"] = benchmark::Counter(
      100.0 * wrong / kTransfers, benchmark::Counter::kAvgIterations);
  // Once all have stopped, no money may be missing.
  if (state.thread_index() == 0) {
    hotloop::check(state, bank.total());
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_bank<SafeParts>)->Name("safe parts")->Apply(sweep);
BENCHMARK(time_bank<SafeWhole>)->Name("safe whole")->Apply(sweep);
// endregion
