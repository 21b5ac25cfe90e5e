// region: Set-up: the same table of prices
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>

constexpr std::uint32_t kProducts = 1024;
constexpr std::uint32_t kItems = 1000;

struct Prices {
  Prices() {
    hotloop::Random random;
    for (std::uint32_t& price : pence) {
      price = random.below(10'000);
    }
  }

  alignas(128) std::array<std::uint32_t, kProducts> pence;
};
// endregion

class LockedShared {
 public:
  std::shared_ptr<const Prices> get() {
    const std::lock_guard lock(mutex_);
    return current_;
  }
  void replace(const Prices& prices) {
    auto other = std::make_shared<const Prices>(prices);
    const std::lock_guard lock(mutex_);
    current_.swap(other);  // The old one is let go after unlocking.
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Prices> current_ = std::make_shared<Prices>();
};

// region: Intrusive, with the count inside the table
class Intrusive {
  struct Counted : Prices {
    alignas(128) mutable std::atomic<int> owners{1};
  };
  struct LetGo {
    void operator()(const Counted* table) const {
      // acq_rel puts every owner's reads before the delete.
      if (table->owners.fetch_sub(1, std::memory_order_acq_rel) ==
          1) {
        delete table;
      }
    }
  };

 public:
  using Handle = std::unique_ptr<const Counted, LetGo>;

  ~Intrusive() { LetGo{}(take()); }

  Handle get() {
    const Counted* table = take();  // Now nobody can replace it.
    table->owners.fetch_add(1, std::memory_order_relaxed);
    current_.store(table, std::memory_order_release);
    return Handle(table);
  }
  void replace(const Prices& prices) {
    const Counted* fresh = new Counted{prices};
    const Handle old(take());
    current_.store(fresh, std::memory_order_release);
  }

 private:
  // A pointer spinlock: current_ is null while a thread has it.
  const Counted* take() {
    for (;; std::this_thread::yield()) {
      if (current_.load(std::memory_order_relaxed) != nullptr) {
        if (const Counted* table = current_.exchange(
                nullptr, std::memory_order_acquire)) {
          return table;
        }
      }
    }
  }

  std::atomic<const Counted*> current_{new Counted{Prices()}};
};
// endregion

// region: AtomicShared, if the library has it, and Published
#ifdef __cpp_lib_atomic_shared_ptr
class AtomicShared {
 public:
  std::shared_ptr<const Prices> get() { return current_.load(); }
  void replace(const Prices& prices) {
    current_.store(std::make_shared<const Prices>(prices));
  }

 private:
  std::atomic<std::shared_ptr<const Prices>> current_{
      std::make_shared<const Prices>()};
};
#endif

// It has no replace(), since it could never free the old table.
class Published {
 public:
  ~Published() { delete get(); }

  const Prices* get() {
    return current_.load(std::memory_order_acquire);
  }

 private:
  std::atomic<const Prices*> current_{new Prices};
};
// endregion

// As in the last lab, each price chooses the next product.
template <class Shop>
std::uint32_t price_basket(Shop& shop) {
  std::uint32_t total = 0;
  for (std::uint32_t item = 0; item < kItems; ++item) {
    const auto prices = shop.get();  // Keeps the table alive.
    total += prices->pence[(total + item) % kProducts];
  }
  return total;
}

// region: Timing: readers only
template <class Shop>
void read_prices(benchmark::State& state) {
  alignas(128) static Shop shop;
  if constexpr (requires { shop.replace(Prices()); }) {
    if (state.thread_index() == 0) {
      shop.replace(Prices());
    }
  }
  std::uint32_t total = 0;
  for (auto _ : state) {
    total += price_basket(shop);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * kItems);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(read_prices<LockedShared>)
    ->Name("shared_ptr")
    ->Apply(sweep);
BENCHMARK(read_prices<Intrusive>)->Name("intrusive")->Apply(sweep);
BENCHMARK(read_prices<Published>)->Name("published")->Apply(sweep);
#ifdef __cpp_lib_atomic_shared_ptr
BENCHMARK(read_prices<AtomicShared>)
    ->Name("atomic shared_ptr")
    ->Apply(sweep);
#endif
// endregion
