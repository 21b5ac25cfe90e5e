// Four reports over a shop's products, for a profiler to look at.
// Build it with -DSPLIT to take the cold fields out of Product.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

struct Details {
  char name[40];
  char description[80];
};

struct Product {
  std::uint32_t price;
  std::uint32_t count;
#ifndef SPLIT
  Details details;
#endif
};

// The reports stay out of line, so that a profile can name them.
struct Shop {
  std::vector<Product> products;

  [[gnu::noinline]] std::uint32_t stock_value() const {
    std::uint32_t value = 0;
    for (const Product& product : products) {
      value += product.price * product.count;
    }
    return value;
  }

  [[gnu::noinline]] std::uint32_t sold_out() const {
    std::uint32_t found = 0;
    for (const Product& product : products) {
      found += product.count == 0;
    }
    return found;
  }

  [[gnu::noinline]] std::uint32_t dearest() const {
    std::uint32_t price = 0;
    for (const Product& product : products) {
      price = std::max(price, product.price);
    }
    return price;
  }

  [[gnu::noinline]] std::uint32_t bargains() const {
    std::uint32_t found = 0;
    for (const Product& product : products) {
      found += product.price < 100;
    }
    return found;
  }
};

int main() {
  Shop shop{std::vector<Product>(500'000)};
  std::uint32_t total = 0;
  for (std::uint32_t day = 0; day < 20; ++day) {
    shop.products[day].price = 10 * day;
    shop.products[day].count = day;
    total += shop.stock_value() + shop.sold_out() + shop.dearest() +
             shop.bargains();
  }
  std::printf("%u\n", total);
}
