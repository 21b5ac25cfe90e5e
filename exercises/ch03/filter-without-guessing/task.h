#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// Copies the readings above `threshold` to `kept`, in order, until
// that is full. Returns how many it copied.
std::size_t keep_loud(std::span<const std::int16_t> readings,
                      std::int16_t threshold,
                      std::span<std::int16_t> kept);
