#include <algorithm>
#include <vector>

#include "task.h"

std::uint64_t total_valid(std::span<const Sale> sales,
                          std::span<const std::uint8_t> is_open) {
  // One more entry stands for every online sale, so that each sale
  // has one to look up.
  std::vector<std::uint8_t> may_sell(is_open.begin(), is_open.end());
  may_sell.push_back(1);
  const std::size_t online = is_open.size();

  std::uint64_t total = 0;
  for (const Sale& sale : sales) {
    const bool paid = (sale.card | sale.cash) != 0;
    const bool handed_over = sale.handed_over != 0;
    const bool allowed =
        may_sell[std::min<std::size_t>(sale.shop, online)] != 0;
    // With & there is only one branch left, and it is nearly always
    // taken.
    if (paid & handed_over & allowed) {
      total += sale.amount;
    }
  }
  return total;
}
