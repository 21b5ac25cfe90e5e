// HOTLOOP_PIN lists the processors for threads 0, 1 and so on, such as "0,2,1,3".
#pragma once

#include <vector>

namespace hotloop::harness {

// Empty if the host did not ask, or the system cannot pin.
const std::vector<int>& pinned_processors();

}  // namespace hotloop::harness
