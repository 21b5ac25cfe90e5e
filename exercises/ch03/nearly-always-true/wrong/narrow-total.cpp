// Adds up in 32 bits.
#include "task.h"

std::uint64_t total_valid(std::span<const Sale> sales,
                          std::span<const std::uint8_t> is_open) {
  std::uint32_t total = 0;
  for (const Sale& sale : sales) {
    if ((sale.card || sale.cash) && sale.handed_over &&
        (sale.shop >= is_open.size() || is_open[sale.shop])) {
      total += sale.amount;
    }
  }
  return total;
}
