// The arguments, context and default unit that main() has given the harness.
#pragma once

#include <string>
#include <vector>

#include "json.h"
#include "registry.h"

namespace hotloop::harness {

struct Program {
  std::vector<std::string> arguments;
  JsonObject context;
  benchmark::TimeUnit default_unit = benchmark::kNanosecond;
};

Program& program();

// The point's time unit, as Google Benchmark spells it: "ns", "us", "ms" or "s".
const char* unit_of(const Point& point);

}  // namespace hotloop::harness
