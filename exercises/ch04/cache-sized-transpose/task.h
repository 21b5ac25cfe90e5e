#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// `from` has `height` rows of `width` pixels. `to` is as large, and
// gets `width` rows of `height` pixels. They do not overlap.
void transpose(std::span<const std::uint8_t> from,
               std::span<std::uint8_t> to, std::size_t width,
               std::size_t height);
