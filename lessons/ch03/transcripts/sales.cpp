// A million sales, each paid by card or else in cash, at random.
#include <cstdint>
#include <cstdio>

struct Sale {
  std::uint32_t amount;
  std::uint8_t shop, card, cash;
};

Sale sales[1'000'000];
std::uint32_t totals[256];

[[gnu::noinline]] void add_up() {
  for (const Sale& sale : sales) {
    if (sale.card || sale.cash) {
      totals[sale.shop] += sale.amount;
    }
  }
}

int main() {
  std::uint64_t bits = 1;
  for (Sale& sale : sales) {
    // Marsaglia's xorshift generator.
    bits ^= bits << 13;
    bits ^= bits >> 7;
    bits ^= bits << 17;
    sale.amount = bits % 10'000;
    sale.shop = bits >> 32;
    sale.card = bits >> 63;
    sale.cash = !sale.card;
  }
  add_up();
  std::printf("%u\n", totals[0]);
}
