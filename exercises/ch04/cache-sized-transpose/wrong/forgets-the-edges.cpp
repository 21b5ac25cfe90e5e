// Does only whole tiles.
#include <algorithm>

#include "task.h"

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  constexpr std::size_t kSide = 16;
  for (std::size_t top = 0; top + kSide <= height; top += kSide) {
    for (std::size_t left = 0; left + kSide <= width; left += kSide) {
      for (std::size_t y = top; y < std::min(top + kSide, height);
           ++y) {
        for (std::size_t x = left; x < left + kSide; ++x) {
          to[x * height + y] = from[y * width + x];
        }
      }
    }
  }
}
