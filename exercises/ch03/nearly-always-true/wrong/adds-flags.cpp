// 128 + 128 is 0 in eight bits.
#include "task.h"

std::uint64_t total_valid(std::span<const Sale> sales,
                          std::span<const std::uint8_t> is_open) {
  std::uint64_t total = 0;
  for (const Sale& sale : sales) {
    const std::uint8_t paid = sale.card + sale.cash;
    if (paid && sale.handed_over &&
        (sale.shop >= is_open.size() || is_open[sale.shop])) {
      total += sale.amount;
    }
  }
  return total;
}
