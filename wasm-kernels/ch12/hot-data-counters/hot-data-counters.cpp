// region: Set-up: 20,000 orders, 2,000 customers and 200 names
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

struct Order {
  int customer;
  int product;
};

struct Customer {
  int favourite;
};
// endregion

template <class Row>
struct Table {
  const Row& operator[](int id) const {
    ++reads;
    return rows[id];
  }

  std::vector<Row> rows;
  mutable std::uint64_t reads = 0;
};

struct Shop {
  Table<Order> orders;
  Table<Customer> customers;
  Table<std::string> names;  // of products

  // region: The four steps that handle an order
  // Where the product comes in the price list, which is by name.
  int price_line(int id) const {
    const int product = orders[id].product;
    int low = 0;
    for (int high = 199; low < high;) {
      const int middle = (low + high) / 2;
      if (names[middle] < names[product]) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  int is_restricted(int id) const {
    const int product = orders[id].product;
    int matches = 0;
    for (const char* word : {"acid", "knife", "paint", "fuel"}) {
      matches += names[product].starts_with(word);
    }
    return matches > 0;
  }

  int is_favourite(int id) const {
    const Order order = orders[id];
    const int favourite = customers[order.customer].favourite;
    return names[order.product] == names[favourite];
  }

  int label_width(int id) const {
    return 12 + static_cast<int>(names[orders[id].product].size());
  }
  // endregion

  int handle(int id) const {
    return price_line(id) + is_restricted(id) + is_favourite(id) +
           label_width(id);
  }
};

// region: Counting: every variant runs it all, and reports one table
constexpr int kOrders = 20'000;

Shop make_shop() {
  const char* kinds[] = {"brush", "knife", "paint", "spade"};
  hotloop::Random random;
  Shop shop;
  for (int id = 0; id < 200; ++id) {
    shop.names.rows.push_back(
        kinds[id / 50] +
        (", hardware range no. " + std::to_string(100 + id)));
  }
  for (int id = 0; id < 2000; ++id) {
    shop.customers.rows.push_back({int(random.below(200))});
  }
  for (int id = 0; id < kOrders; ++id) {
    shop.orders.rows.push_back(
        {int(random.below(2000)), int(random.below(200))});
  }
  return shop;
}

template <auto table>
void count_reads(benchmark::State& state) {
  const Shop shop = make_shop();
  std::uint64_t total = 0;
  for (auto _ : state) {
    for (int id = 0; id < kOrders; ++id) {
      total += shop.handle(id);
    }
    benchmark::DoNotOptimize(total);
  }
  const double handled = double(state.iterations()) * kOrders;
  state.counters["reads"] = (shop.*table).reads / handled;
  state.SetItemsProcessed(state.iterations() * kOrders);
  hotloop::check(state, total);
}

BENCHMARK(count_reads<&Shop::orders>)->Name("orders");
BENCHMARK(count_reads<&Shop::customers>)->Name("customers");
BENCHMARK(count_reads<&Shop::names>)->Name("names");
// endregion
