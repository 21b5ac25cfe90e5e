#include <hotloop_challenge.h>

#include "task.h"

void hotloop::solve(const Fields& input, Output& output) {
  output.set("total",
             total_valid(input.array<Sale>("sales"),
                         input.array<std::uint8_t>("is_open")));
}
