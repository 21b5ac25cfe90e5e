// Another way: a table with a mask for every shop that there could
// be, and no branch at all.
#include <vector>

#include "task.h"

std::uint64_t total_valid(std::span<const Sale> sales,
                          std::span<const std::uint8_t> is_open) {
  std::vector<std::int8_t> masks(1 << 16, -1);
  for (std::size_t shop = 0;
       shop < is_open.size() && shop < masks.size(); ++shop) {
    masks[shop] = is_open[shop] ? -1 : 0;
  }
  std::uint64_t total = 0;
  for (const Sale& sale : sales) {
    const bool complete =
        ((sale.card | sale.cash) != 0) & (sale.handed_over != 0);
    total += static_cast<std::uint32_t>(
        sale.amount & masks[sale.shop] & -int{complete});
  }
  return total;
}
