// region: Set-up: Product, and an iterator that follows the index
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <numeric>
#include <vector>

struct Product {
  std::uint32_t code;
  std::uint32_t stock;
};

// From a code to a position. Pointers would dangle when the vector
// of products grew.
using Index = std::map<std::uint32_t, std::size_t>;

struct InOrder {
  using iterator_category = std::input_iterator_tag;
  using value_type = Product;
  using difference_type = std::ptrdiff_t;
  using pointer = const Product*;
  using reference = const Product&;

  reference operator*() const { return products[at->second]; }
  InOrder& operator++() {
    ++at;
    return *this;
  }
  bool operator==(const InOrder&) const = default;

  Index::const_iterator at;
  const Product* products;
};
// endregion

class Catalogue {
 public:
  void add(Product product) {
    if (index_.emplace(product.code, all_.size()).second) {
      all_.push_back(product);
    }
  }

  // These promise to go in order of code.
  InOrder begin() const { return {index_.begin(), all_.data()}; }
  InOrder end() const { return {index_.end(), all_.data()}; }

  // This promises only an answer.
  bool any(auto matches) const {
    return std::any_of(all_.begin(), all_.end(), matches);
  }

 private:
  std::vector<Product> all_;
  Index index_;
};

const auto sold_out = [](Product one) { return one.stock == 0; };

bool by_iterators(const Catalogue& shop) {
  return std::any_of(shop.begin(), shop.end(), sold_out);
}

bool by_member(const Catalogue& shop) {
  return shop.any(sold_out);
}

// region: Timing: added in random order, and none is sold out
Catalogue make_shop(std::int64_t count) {
  std::vector<std::uint32_t> codes(count);
  std::iota(codes.begin(), codes.end(), 0);
  hotloop::Random random;
  random.shuffle(codes);
  Catalogue shop;
  for (const std::uint32_t code : codes) {
    shop.add({code, 1 + random.below(50)});
  }
  return shop;
}

template <auto ask>
void time_question(benchmark::State& state) {
  const auto shop = hotloop::cached(make_shop, state.range(0));
  bool found = false;
  for (auto _ : state) {
    benchmark::DoNotOptimize(shop.get());
    found = ask(*shop);
    benchmark::DoNotOptimize(found);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, found);

  // It must also be able to say yes.
  Catalogue short_of_one = make_shop(10);
  short_of_one.add({10, 0});
  hotloop::check(state, ask(short_of_one));
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(100)->Arg(4000)->Arg(100'000);
}

BENCHMARK(time_question<by_iterators>)
    ->Name("iterators")
    ->Apply(sizes);
BENCHMARK(time_question<by_member>)->Name("member")->Apply(sizes);
// endregion
