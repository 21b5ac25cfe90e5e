// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <vector>
// endregion

struct Details {  // Cold: read when someone opens the product's page.
  char name[40];
  char description[80];
};

struct Product {
  std::uint32_t price;
  std::uint32_t count;
  Details details;
};

struct Together {
  std::vector<Product> products;
};

struct Stock {  // Hot: read by every report.
  std::uint32_t price;
  std::uint32_t count;
};

struct Split {  // The same index finds both halves of a product.
  std::vector<Stock> products;
  std::vector<Details> details;
};

std::uint32_t stock_value(const auto& shop) {
  std::uint32_t value = 0;
  for (const auto& product : shop.products) {
    value += product.price * product.count;
  }
  return value;
}

// region: Timing: 100 to 500,000 products
void add_details(Together&) {}

void add_details(Split& shop) {
  shop.details.resize(shop.products.size());
}

template <class Shop>
Shop make_shop(std::int64_t count) {
  Shop shop;
  shop.products.resize(count);
  add_details(shop);
  hotloop::Random random;
  for (auto& product : shop.products) {
    product.price = random.below(1000);
    product.count = random.below(10);
  }
  return shop;
}

template <class Shop>
void time_value(benchmark::State& state) {
  const auto shop = hotloop::cached(make_shop<Shop>, state.range(0));
  std::uint32_t value = 0;
  for (auto _ : state) {
    value = stock_value(*shop);
    benchmark::DoNotOptimize(value);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, value);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(100)->Arg(2000)->Arg(30'000)->Arg(500'000);
}

BENCHMARK(time_value<Together>)->Name("together")->Apply(sizes);
BENCHMARK(time_value<Split>)->Name("split")->Apply(sizes);
// endregion
