// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <vector>
// endregion

// As good as in another file: the compiler may not look inside.
[[gnu::weak]] int hidden_tax(int price) {
  return price / 8;
}

// The compiler may look inside, but must not inline it.
[[gnu::noinline]] int seen_tax(int price) {
  return price / 8;
}

// The compiler may do as it likes.
inline int inlined_tax(int price) {
  return price / 8;
}

// A return ticket: the same price and tax, out and back.
template <auto tax>
inline void add_return(int& bill, int price) {
  bill += price + tax(price);
  bill += price + tax(price);
}

void hidden(int& bill, int price) {
  add_return<hidden_tax>(bill, price);
}

void seen(int& bill, int price) {
  add_return<seen_tax>(bill, price);
}

void inlined(int& bill, int price) {
  add_return<inlined_tax>(bill, price);
}

// region: Timing: 1,000 bills
template <auto add>
void time_bills(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = add;
  std::vector<int> bills(1000);
  for (auto _ : state) {
    int price = 0;
    for (int& bill : bills) {
      bill = 5;
      call(bill, ++price);
    }
  }
  state.SetItemsProcessed(state.iterations() * bills.size());
  hotloop::check(state, bills);
}

BENCHMARK(time_bills<hidden>)->Name("hidden");
BENCHMARK(time_bills<seen>)->Name("seen");
BENCHMARK(time_bills<inlined>)->Name("inlined");
// endregion
