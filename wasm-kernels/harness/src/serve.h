#pragma once

#include <vector>

#include "catalogue.h"

namespace hotloop::harness {

// Offers the points to the host, and takes the samples that it asks for until it has enough.
void serve(const std::vector<Point>& points);

}  // namespace hotloop::harness
