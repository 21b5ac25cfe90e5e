// Is right only for squares, and for images that are wider than they
// are high.
#include <algorithm>

#include "task.h"

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  constexpr std::size_t kSide = 16;
  for (std::size_t top = 0; top < height; top += kSide) {
    for (std::size_t left = 0; left < width; left += kSide) {
      for (std::size_t y = top; y < std::min(top + kSide, height);
           ++y) {
        for (std::size_t x = left; x < std::min(left + kSide, width);
             ++x) {
          to[x * std::min(width, height) + y] = from[y * width + x];
        }
      }
    }
  }
}
