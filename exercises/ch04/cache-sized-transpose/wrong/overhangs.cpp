// Lets the last tile of a row run over the edge.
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
        for (std::size_t x = left; x < left + kSide; ++x) {
          to.data()[x * height + y] = from.data()[y * width + x];
        }
      }
    }
  }
}
