#pragma once

#include "catalogue.h"
#include "json.h"
#include "team.h"

namespace hotloop::harness {

// Calls the point's function once on each of its threads, and describes what happened.
JsonObject take_sample(Team& team, const Point& point, benchmark::IterationCount iterations);

}  // namespace hotloop::harness
