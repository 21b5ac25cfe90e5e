// Part of the way: only the top three quarters are tiled.
#include <cstring>

#include "task.h"

constexpr std::size_t kSide = 32;

// `from` and `to` point at the corners of one whole tile.
void turn_tile(const std::uint8_t* from, std::uint8_t* to,
               std::size_t width, std::size_t height) {
  // Both images are visited along their rows. Only this array is
  // walked down its columns, and its 1 KiB stays in L1.
  std::uint8_t tile[kSide][kSide];
  for (std::size_t y = 0; y < kSide; ++y) {
    std::memcpy(tile[y], from + y * width, kSide);
  }
  for (std::size_t x = 0; x < kSide; ++x) {
    for (std::size_t y = 0; y < kSide; ++y) {
      to[x * height + y] = tile[y][x];
    }
  }
}

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  const std::size_t tiled_width = width - width % kSide;
  const std::size_t tiled_height = height / 4 * 3 / kSide * kSide;
  for (std::size_t x = 0; x < tiled_width; x += kSide) {
    for (std::size_t y = 0; y < tiled_height; y += kSide) {
      turn_tile(&from[y * width + x], &to[x * height + y], width,
                height);
    }
  }
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = y < tiled_height ? tiled_width : 0;
         x < width; ++x) {
      to[x * height + y] = from[y * width + x];
    }
  }
}
