// region: Set-up: SmallLock, a lock in four bytes
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

constexpr int kDeposits = 1000;

class SmallLock {
 public:
  void lock() {
    while (held_.exchange(1, std::memory_order_acquire) != 0) {
      std::this_thread::yield();
    }
  }
  void unlock() { held_.store(0, std::memory_order_release); }

 private:
  std::atomic<std::uint32_t> held_ = 0;
};
// endregion

using Lock = SmallLock;

// The balances are well apart, and each has a lock in an array.
struct LockArray {
  struct alignas(128) Account {
    std::uint64_t balance;
  };
  Account accounts[hotloop::kMaxThreads];
  Lock locks[hotloop::kMaxThreads];

  Lock& lock_of(int id) { return locks[id]; }
};

// The same, but each lock is beside the balance that it guards.
struct LockInside {
  struct alignas(128) Account {
    std::uint64_t balance;
    Lock lock;
  };
  Account accounts[hotloop::kMaxThreads];

  Lock& lock_of(int id) { return accounts[id].lock; }
};

// Each thread uses one account, so no lock is ever found taken.
template <class Bank>
void deposit(Bank& bank, int id, int amount) {
  const std::lock_guard lock(bank.lock_of(id));
  bank.accounts[id].balance += amount;
}

// region: Timing: both layouts, from one thread to all of your cores
template <class Bank>
void time_deposits(benchmark::State& state) {
  static Bank bank;
  const int id = state.thread_index();
  bank.accounts[id].balance = 0;
  for (auto _ : state) {
    for (int amount = 0; amount < kDeposits; ++amount) {
      deposit(bank, id, amount);
    }
  }
  state.SetItemsProcessed(state.iterations() * kDeposits);
  hotloop::check(state, bank.accounts[id].balance);
}

BENCHMARK(time_deposits<LockArray>)
    ->Name("lock_array")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
BENCHMARK(time_deposits<LockInside>)
    ->Name("lock_inside")
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
// endregion
