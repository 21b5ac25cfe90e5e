// region: Set-up: Product, and the ids that are ordered
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

using Id = std::uint32_t;

struct Product {
  Id id;
  std::uint32_t pence;
  std::uint32_t grams;
};

struct Day {
  std::vector<Product> products;
  std::vector<Id> orders;  // Four for each product, on average.
};

Day make_day(int products) {
  hotloop::Random random;
  Day day;
  for (Id row = 0; row < static_cast<Id>(products); ++row) {
    // Multiplying by an odd number scatters ids, and repeats none.
    day.products.push_back(
        {row * 2654435761u, random.below(5000), 1});
  }
  random.shuffle(day.products);
  for (int order = 0; order < 4 * products; ++order) {
    day.orders.push_back(day.products[random.below(products)].id);
  }
  return day;
}
// endregion

// Two ways to find a product's row.
using Tree = std::map<Id, std::uint32_t>;
using Hash = std::unordered_map<Id, std::uint32_t>;

// Two ways to keep the rows.
struct Pointers {
  std::vector<std::unique_ptr<Product>> rows;
  void add(Product one) {
    rows.push_back(std::make_unique<Product>(one));
  }
  const Product& at(std::size_t row) const { return *rows[row]; }
};

struct Values {
  std::vector<Product> rows;
  void add(Product one) { rows.push_back(one); }
  const Product& at(std::size_t row) const { return rows[row]; }
};

// Loads the catalogue, and adds up the day's orders.
template <class Index, class Store>
std::uint64_t takings(const Day& day) {
  Index index;
  Store store;
  for (const Product& product : day.products) {
    index.emplace(product.id, store.rows.size());
    store.add(product);
  }
  std::uint64_t pence = 0;
  for (const Id id : day.orders) {
    pence += store.at(index.find(id)->second).pence;
  }
  return pence;
}

// region: Timing: all four designs
template <class Index, class Store>
void time_day(benchmark::State& state) {
  const auto day = hotloop::cached(make_day, state.range(0));
  std::uint64_t pence = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    pence = takings<Index, Store>(*day);
    benchmark::DoNotOptimize(pence);
  }
  counts.report_allocations(state, state.range(0));
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, pence);
}

void sweep(benchmark::Benchmark* variant) {
  variant->Arg(4)->Arg(64)->Arg(1024)->Arg(16'384);
}

BENCHMARK(time_day<Tree, Pointers>)
    ->Name("tree, pointers")
    ->Apply(sweep);
BENCHMARK(time_day<Tree, Values>)->Name("tree, values")->Apply(sweep);
BENCHMARK(time_day<Hash, Pointers>)
    ->Name("hash, pointers")
    ->Apply(sweep);
BENCHMARK(time_day<Hash, Values>)->Name("hash, values")->Apply(sweep);
// endregion
