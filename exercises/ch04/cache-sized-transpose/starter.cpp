#include "task.h"

void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height) {
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      to[x * height + y] = from[y * width + x];
    }
  }
}
