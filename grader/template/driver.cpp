// Turns a case's input into a call of the solution, and the result
// into an output. It is timed.
#include <hotloop_challenge.h>

#include "task.h"

void hotloop::solve(const Fields& input, Output& output) {
  output.set("distinct",
             count_distinct(input.array<std::uint16_t>("values")));
}
