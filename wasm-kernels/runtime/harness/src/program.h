// What main() has told the harness.
#pragma once

#include <string>
#include <vector>

#include "catalogue.h"
#include "json.h"

namespace hotloop::harness {

struct Program {
  std::vector<std::string> arguments;
  JsonObject context;
  benchmark::TimeUnit default_unit = benchmark::kNanosecond;
};

Program& program();

// As Google Benchmark spells it: "ns", "us", "ms" or "s".
const char* unit_of(const Point& point);

}  // namespace hotloop::harness
