#include <hotloop_challenge.h>

#include "task.h"

void hotloop::solve(const Fields& input, Output& output) {
  const auto kept = output.make_array<std::int16_t>(
      "kept", input.value<std::uint32_t>("room"));
  output.shorten(keep_loud(input.array<std::int16_t>("readings"),
                           input.value<std::int16_t>("threshold"),
                           kept));
}
