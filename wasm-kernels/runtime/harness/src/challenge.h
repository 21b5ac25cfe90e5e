#pragma once

#include "hotloop_challenge.h"

namespace hotloop::harness {

// Calls the driver, and fails the output if the solution wrote where it should not have.
void solve_case(detail::Solve* solve, const Fields& input, Output& output);

// Judges one output. `findings` gets a "!problem" field, or the expected value of the first field
// that differs. It also gets each count, with # before its name.
void judge_case(detail::Judge* judge, const Fields& input, const Fields& output, Fields& findings);

}  // namespace hotloop::harness
