#include <hotloop_challenge.h>

#include "task.h"

void hotloop::solve(const Fields& input, Output& output) {
  const auto from = input.array<std::uint8_t>("from");
  transpose(from, output.make_array<std::uint8_t>("to", from.size()),
            input.value<std::uint32_t>("width"),
            input.value<std::uint32_t>("height"));
}
