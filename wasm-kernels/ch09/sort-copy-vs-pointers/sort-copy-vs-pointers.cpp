// region: Set-up: orders of any size, and Report
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <algorithm>
#include <cstdint>
#include <vector>

constexpr int kOrders = 1 << 14;

// All of its bytes are inside it, so a move is as slow as a copy.
template <int kBytes>
struct Order : hotloop::Counted {
  std::uint32_t date;
  std::uint32_t details[kBytes / 4 - 1];
};

// No two have the same date, so there is one right order.
template <int kBytes>
std::vector<Order<kBytes>> make_orders(int count) {
  std::vector<Order<kBytes>> orders(count);
  for (int i = 0; i < count; ++i) {
    orders[i].date = i;
    orders[i].details[0] = hotloop::mix(i);
  }
  hotloop::Random().shuffle(orders);
  return orders;
}

struct Report {
  void print(const auto& order) {
    hash = hash * 31 + order.details[0];
  }

  std::uint32_t hash = 0;
};
// endregion

template <class Order>
void sort_a_copy(const std::vector<Order>& orders, Report& report) {
  std::vector<Order> sorted = orders;
  std::sort(sorted.begin(), sorted.end(),
            [](auto& a, auto& b) { return a.date < b.date; });
  for (const Order& order : sorted) {
    report.print(order);
  }
}

template <class Order>
void sort_pointers(const std::vector<Order>& orders, Report& report) {
  std::vector<const Order*> sorted;
  sorted.reserve(orders.size());
  for (const Order& order : orders) {
    sorted.push_back(&order);
  }
  std::sort(sorted.begin(), sorted.end(),
            [](auto* a, auto* b) { return a->date < b->date; });
  for (const Order* order : sorted) {
    report.print(*order);
  }
}

// region: Timing: from orders of 8 bytes to orders of 1,000
template <int kBytes, bool kCopies>
void time_size(benchmark::State& state) {
  const auto orders = hotloop::cached(make_orders<kBytes>, kOrders);
  Report report;
  const hotloop::Counts counts;
  for (auto _ : state) {
    report = {};
    if constexpr (kCopies) {
      sort_a_copy(*orders, report);
    } else {
      sort_pointers(*orders, report);
    }
    benchmark::DoNotOptimize(report.hash);
  }
  counts.report_copies(state, kOrders);
  state.SetItemsProcessed(state.iterations() * kOrders);
  hotloop::check(state, report.hash);
}

template <int... kSizes>
struct Sizes {
  template <bool kCopies>
  static void time(benchmark::State& state) {
    ((state.range(0) == kSizes ? time_size<kSizes, kCopies>(state)
                               : void()),
     ...);
  }

  static void sweep(benchmark::Benchmark* variant) {
    (variant->Arg(kSizes), ...);
  }
};

using All = Sizes<8, 40, 200, 1000>;

BENCHMARK(All::time<true>)->Name("copy")->Apply(All::sweep);
BENCHMARK(All::time<false>)->Name("pointers")->Apply(All::sweep);
// endregion
