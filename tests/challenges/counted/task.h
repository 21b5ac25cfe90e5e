#pragma once

#include <cstdint>
#include <span>

std::uint64_t add_up(std::span<const std::uint32_t> values);
