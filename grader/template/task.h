// What a solution must define. Learners see this file, and any other
// header in the folder.
#pragma once

#include <cstdint>
#include <span>

std::uint32_t count_distinct(std::span<const std::uint16_t> values);
