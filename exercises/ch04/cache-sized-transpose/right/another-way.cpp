// Another way: no buffer. Eight rows of eight pixels are turned
// inside eight 64-bit words.
#include <cstring>

#include "task.h"

// Swaps the off-diagonal blocks of side kStep.
template <int kStep>
void swap_blocks(std::uint64_t (&rows)[8], std::uint64_t mask) {
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) {
    if ((row & kStep) == 0) {
      const std::uint64_t differing =
          ((rows[row] >> 8 * kStep) ^ rows[row | kStep]) & mask;
      rows[row] ^= differing << 8 * kStep;
      rows[row | kStep] ^= differing;
    }
  }
}

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  const std::size_t done_width = width / 8 * 8;
  const std::size_t done_height = height / 64 * 64;
  for (std::size_t band = 0; band < done_height; band += 64) {
    for (std::size_t x = 0; x < done_width; x += 8) {
      for (std::size_t y = band; y < band + 64; y += 8) {
        std::uint64_t rows[8];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) {
          std::memcpy(&rows[i], &from[(y + i) * width + x], 8);
        }
        swap_blocks<4>(rows, 0x00000000ffffffff);
        swap_blocks<2>(rows, 0x0000ffff0000ffff);
        swap_blocks<1>(rows, 0x00ff00ff00ff00ff);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) {
          std::memcpy(&to[(x + i) * height + y], &rows[i], 8);
        }
      }
    }
  }
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = y < done_height ? done_width : 0; x < width;
         ++x) {
      to[x * height + y] = from[y * width + x];
    }
  }
}
