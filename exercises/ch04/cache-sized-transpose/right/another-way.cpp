// Another way: no buffer, but tiles so small that their rows can stay
// in the cache.
#include <algorithm>
#include <cstring>

#include "task.h"

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  constexpr std::size_t kSide = 16;
  for (std::size_t top = 0; top < height; top += kSide) {
    for (std::size_t left = 0; left < width; left += kSide) {
      if (top + kSide <= height && left + kSide <= width) {
        for (std::size_t x = left; x < left + kSide; ++x) {
          std::uint8_t column[kSide];
          for (std::size_t y = 0; y < kSide; ++y) {
            column[y] = from[(top + y) * width + x];
          }
          std::memcpy(&to[x * height + top], column, kSide);
        }
        continue;
      }
      for (std::size_t x = left; x < std::min(left + kSide, width);
           ++x) {
        for (std::size_t y = top; y < std::min(top + kSide, height);
             ++y) {
          to[x * height + y] = from[y * width + x];
        }
      }
    }
  }
}
