// What the parts of the harness need from the program as a whole.
#pragma once

#include <string>

#include "json.h"
#include "registry.h"

namespace hotloop::harness {

// What AddCustomContext and --benchmark_context have given.
JsonObject custom_context();

// Tells the user that something which the program asked for will not happen. The run goes on.
void notify(const std::string& message);

// Ends the run because of a bad flag or filter.
[[noreturn]] void refuse(const std::string& why);

// Arranges for the user to be told if the program ends without having tried to run its benchmarks.
void expect_a_run();

}  // namespace hotloop::harness
