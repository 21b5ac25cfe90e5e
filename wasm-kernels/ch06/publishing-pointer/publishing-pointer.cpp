// region: Set-up: Prices, a table that never changes
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <shared_mutex>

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

class Published {
 public:
  ~Published() { delete prices_.load(); }

  // One thread calls this, once, with a table that is complete.
  void publish(std::unique_ptr<const Prices> prices) {
    prices_.store(prices.release(), std::memory_order_release);
  }
  // Any thread, at any time. It is 0 until there is a table.
  std::uint32_t price(std::uint32_t product) const {
    const Prices* prices = prices_.load(std::memory_order_acquire);
    return prices ? prices->pence[product] : 0;
  }

 private:
  std::atomic<const Prices*> prices_{nullptr};
};

class ReadLocked {
 public:
  void publish(std::unique_ptr<const Prices> prices) {
    const std::lock_guard lock(mutex_);
    prices_ = std::move(prices);
  }
  std::uint32_t price(std::uint32_t product) const {
    const std::shared_lock lock(mutex_);  // Lets other readers in.
    return prices_ ? prices_->pence[product] : 0;
  }

 private:
  mutable std::shared_mutex mutex_;
  std::unique_ptr<const Prices> prices_;
};

// region: Timing: readers only, and a raw pointer as a yardstick
// Safe only if the table is there before any reader starts. volatile
// does not make it safer: it keeps the load inside the loop.
class Raw {
 public:
  ~Raw() { delete raw_; }

  void publish(std::unique_ptr<const Prices> prices) {
    raw_ = prices.release();
  }
  std::uint32_t price(std::uint32_t product) const {
    const Prices* prices = raw_;
    return prices ? prices->pence[product] : 0;
  }

 private:
  const Prices* volatile raw_ = nullptr;
};

// Each price chooses the next product, so look-ups cannot overlap.
// Otherwise one reader could fill a core's load units, and a second
// would gain nothing from being that core's other hardware thread.
template <class Shop>
std::uint32_t price_basket(const Shop& shop) {
  std::uint32_t total = 0;
  for (std::uint32_t item = 0; item < kItems; ++item) {
    total += shop.price((total + item) % kProducts);
  }
  return total;
}

template <class Shop>
void read_prices(benchmark::State& state) {
  alignas(128) static Shop shop;
  static std::once_flag opened;
  std::call_once(opened,
                 [] { shop.publish(std::make_unique<Prices>()); });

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

BENCHMARK(read_prices<ReadLocked>)->Name("read lock")->Apply(sweep);
BENCHMARK(read_prices<Published>)->Name("published")->Apply(sweep);
BENCHMARK(read_prices<Raw>)->Name("raw pointer")->Apply(sweep);
// endregion
