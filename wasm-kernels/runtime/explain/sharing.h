#pragma once

#include <span>
#include <vector>

#include "../harness/src/json.h"
#include "profile.h"

namespace hotloop::explain {

// Replays the threads' traces, adds the transfers of cache lines to `rows`, and describes the lines
// that moved most.
std::vector<harness::JsonObject> replay_sharing(std::span<Counts> rows);

}  // namespace hotloop::explain
