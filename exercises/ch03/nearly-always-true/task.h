#pragma once

#include <cstdint>
#include <span>

struct Sale {
  std::uint16_t amount;
  std::uint16_t shop;  // Past the end of is_open, it means online.
  std::uint8_t card;   // In these three, any value but 0 is true.
  std::uint8_t cash;
  std::uint16_t handed_over;
};

// The sum of the amounts of the valid sales.
std::uint64_t total_valid(std::span<const Sale> sales,
                          std::span<const std::uint8_t> is_open);
