#include <hotloop_allocations.h>
#include <hotloop_challenge.h>

#include "task.h"

void hotloop::solve(const Fields& input, Output& output) {
  const auto values = input.array<std::uint32_t>("values");
  const std::uint64_t before = allocations;
  const std::uint64_t sum = add_up(values);
  const std::uint64_t made = allocations - before;
  output.set("sum", sum).set("allocations", made);
}
