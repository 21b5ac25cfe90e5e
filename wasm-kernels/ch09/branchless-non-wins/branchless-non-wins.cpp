// region: Set-up: payments, fees, and two lists to look in
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <vector>

struct Payment {
  std::int32_t amount;  // Negative, for a refund, half of the time.
  std::uint32_t card;
  std::uint16_t shop;
  bool abroad;
  bool credit;  // One in a hundred.
};

using Payments = std::vector<Payment>;

// Far too many for the branch predictor to learn by heart.
constexpr int kPayments = 1 << 17;

Payments make_payments(int percent_abroad) {
  hotloop::Random random;
  Payments payments(kPayments);
  for (Payment& payment : payments) {
    payment.amount = static_cast<int>(random.below(20'000)) - 10'000;
    payment.card = random.next();
    payment.shop = random.next();
    payment.abroad = random.chance(percent_abroad);
    payment.credit = random.chance(1);
  }
  return payments;
}

// One number in 32 is on a watch list. A hash stands in for the list.
inline bool watched(std::uint32_t number) {
  return hotloop::mix(number) % 32 == 0;
}

int debit_fee(int amount) {
  return amount >> 7;
}

int credit_fee(int amount) {
  return (amount >> 5) + 20;
}

constexpr int (*kFees[])(int) = {debit_fee, credit_fee};
// endregion

// 1. A refund counts as nothing.
int clamp_if(int amount) {
  return amount < 0 ? 0 : amount;
}
int clamp_mask(int amount) {
  return amount & ~(amount >> 31);
}

// 2. Three tests pick out a suspect payment.
bool one_by_one(const Payment& p) {
  return p.abroad && watched(p.shop) && watched(p.card);
}
bool all_at_once(const Payment& p) {
  const bool shop = watched(p.shop), card = watched(p.card);
  return p.abroad & shop & card;
}

// 3. The fee depends on the kind of card.
int fee_if(bool credit, int amount) {
  return credit ? credit_fee(amount) : debit_fee(amount);
}
int fee_table(bool credit, int amount) {
  return kFees[credit](amount);
}

template <auto clamp, auto is_suspect, auto fee>
[[gnu::noinline]] int fees(const Payments& payments) {
  int total = 0;
  for (const Payment& payment : payments) {
    const int due = fee(payment.credit, clamp(payment.amount));
    if (!is_suspect(payment)) {
      total += due;
    }
  }
  return total;
}

// region: Timing: the original, and each rewrite by itself
template <auto clamp, auto is_suspect, auto fee>
void time_fees(benchmark::State& state) {
  const auto payments =
      hotloop::cached(make_payments, state.range(0));
  int total = 0;
  for (auto _ : state) {
    benchmark::ClobberMemory();
    total = fees<clamp, is_suspect, fee>(*payments);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * kPayments);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 10, 25, 50}});
}

BENCHMARK(time_fees<clamp_if, one_by_one, fee_if>)
    ->Name("original")
    ->Apply(sweep);
BENCHMARK(time_fees<clamp_mask, one_by_one, fee_if>)
    ->Name("mask")
    ->Apply(sweep);
BENCHMARK(time_fees<clamp_if, all_at_once, fee_if>)
    ->Name("all_at_once")
    ->Apply(sweep);
BENCHMARK(time_fees<clamp_if, one_by_one, fee_table>)
    ->Name("table")
    ->Apply(sweep);
// endregion
