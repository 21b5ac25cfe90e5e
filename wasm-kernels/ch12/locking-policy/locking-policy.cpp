// region: Set-up: Column, an array that can lock itself
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

constexpr int kRows = 1024;

struct Payment {
  std::uint32_t id, account, pence;
};

template <class Lock>
struct Column {
  void set(std::uint32_t row, std::uint32_t value) {
    const std::lock_guard guard(lock);
    rows[row % kRows] = value;
  }
  void add(std::uint32_t row, std::uint32_t value) {
    const std::lock_guard guard(lock);
    rows[row % kRows] += value;
  }

  std::array<std::uint32_t, kRows> rows{};
  Lock lock;
};
// endregion

struct NoLock {
  void lock() {}
  void unlock() {}
};

// region: OptionalLock locks only if a flag says so, and it is off
volatile bool is_shared = false;

struct OptionalLock {
  void lock() {
    if (wanted) {
      mutex.lock();
    }
  }
  void unlock() {
    if (wanted) {
      mutex.unlock();
    }
  }

  const bool wanted = is_shared;
  std::mutex mutex;
};
// endregion

template <class Lock, class PartLock = NoLock>
struct Ledger {
  void record(Payment payment) {
    const std::lock_guard guard(lock);
    amounts.set(payment.id, payment.pence);
    latest.set(payment.account, payment.id);
    balances.add(payment.account, payment.pence);
  }

  Column<PartLock> amounts, latest, balances;
  Lock lock;
};

// A decorator: it adds a lock to a class that has none.
template <class Inner>
struct Locked {
  void with(auto transaction) {
    const std::lock_guard guard(mutex);
    transaction(inner);
  }

  Inner inner;
  std::mutex mutex;
};

// region: Timing: one thread records 1,000 payments
// For comparison: the same ledger with no mention of a lock.
struct Plain {
  void record(Payment payment) {
    amounts.rows[payment.id % kRows] = payment.pence;
    latest.rows[payment.account % kRows] = payment.id;
    balances.rows[payment.account % kRows] += payment.pence;
  }

  Column<NoLock> amounts, latest, balances;
};

using Payments = std::vector<Payment>;

template <class Book>
const Book& record_all(Book& book, const Payments& payments) {
  for (const Payment payment : payments) {
    book.record(payment);
  }
  return book;
}

const Plain& record_all(Locked<Plain>& book,
                        const Payments& payments) {
  for (const Payment payment : payments) {
    book.with([&](Plain& inner) { inner.record(payment); });
  }
  return book.inner;
}

Payments make_payments(int count) {
  // Some C libraries skip a mutex's atomic operations until the
  // program has started a thread.
  std::thread([] {}).join();
  hotloop::Random random;
  Payments payments;
  for (int id = 0; id < count; ++id) {
    payments.push_back(
        {std::uint32_t(id), random.below(kRows), random.below(5000)});
  }
  return payments;
}

template <class Book>
void time_ledger(benchmark::State& state) {
  const auto payments = hotloop::cached(make_payments, 1000);
  Book book;
  for (auto _ : state) {
    benchmark::DoNotOptimize(&record_all(book, *payments));
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * payments->size());
  const auto& result = record_all(book, {});
  hotloop::check(state, result.amounts.rows);
  hotloop::check(state, result.latest.rows);
  hotloop::check(state, result.balances.rows);
}

using LockedParts = Ledger<std::mutex, std::mutex>;
BENCHMARK(time_ledger<LockedParts>)->Name("locked parts");
BENCHMARK(time_ledger<Ledger<std::mutex>>)->Name("one lock");
BENCHMARK(time_ledger<Locked<Plain>>)->Name("decorator");
BENCHMARK(time_ledger<Ledger<OptionalLock>>)->Name("option off");
BENCHMARK(time_ledger<Ledger<NoLock>>)->Name("empty policy");
BENCHMARK(time_ledger<Plain>)->Name("plain");
// endregion
