#include <hotloop_challenge.h>

#include <vector>

#include "task.h"

constexpr std::uint16_t kOnline = 9999;

hotloop::Fields make_input(const std::vector<Sale>& sales,
                           const std::vector<std::uint8_t>& is_open) {
  const char* layout =
      "amount:u16 shop:u16 card:u8 cash:u8 handed_over:u16";
  return hotloop::Fields()
      .set("sales", sales, layout)
      .set("is_open", is_open);
}

// Nearly every sale is valid, for reasons that are coin flips.
hotloop::Fields usual_day(hotloop::Random& random,
                          std::size_t count) {
  const auto yes = [&] {
    return static_cast<std::uint8_t>(1 + random.below(255));
  };
  std::vector<std::uint8_t> is_open(200);
  std::generate(is_open.begin(), is_open.end(), yes);
  is_open[random.below(200)] = 0;

  std::vector<Sale> sales(count);
  for (Sale& sale : sales) {
    // One random number decides everything, since a day has so many
    // sales.
    const std::uint64_t bits = random.next();
    const std::uint8_t flag = (bits >> 16 & 0x7f) + 1;
    const std::uint8_t by_card = -(bits >> 24 & 1);
    sale.amount = static_cast<std::uint16_t>(bits);
    sale.shop = (bits >> 32 & 0xffff) * 400 >> 16;
    sale.card = flag & by_card;
    sale.cash = flag & ~by_card;
    sale.handed_over = bits >> 56;
  }
  return make_input(sales, is_open);
}

void hotloop::judge(const Fields& input, const Fields&,
                    Verdict& verdict) {
  const auto is_open = input.array<std::uint8_t>("is_open");
  std::uint64_t total = 0;
  for (const Sale& sale : input.array<Sale>("sales")) {
    const bool unpaid = sale.card == 0 && sale.cash == 0;
    const bool shut =
        sale.shop < is_open.size() && is_open[sale.shop] == 0;
    total +=
        unpaid || shut || sale.handed_over == 0 ? 0 : sale.amount;
  }
  verdict.expect("total", total);
}

void hotloop::public_tests(Cases& cases) {
  cases.add("card and cash",
            make_input({{10, 0, 1, 0, 1}, {20, 0, 0, 1, 1}}, {1}));
  cases.add("not paid, or not handed over",
            make_input({{10, 0, 0, 0, 1}, {20, 0, 1, 0, 0}}, {1}));
  cases.add("a closed shop",
            make_input({{10, 0, 1, 0, 1}, {20, 1, 1, 0, 1}}, {1, 0}));
  cases.add("online", make_input({{10, kOnline, 1, 0, 1}}, {0, 0}));
  cases.add("yes is not always 1",
            make_input({{10, 0, 2, 0, 1}}, {4}));
  cases.add("no sales", make_input({}, {1}));
  cases.add("a usual day", usual_day(cases.random, 1000));
}
