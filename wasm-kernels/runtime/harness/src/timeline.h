#pragma once

#include "json.h"
#include "recorder.h"
#include "sample.h"

namespace hotloop::harness {

// The message that describes a recorded call. Its times count from the start of the timed loop.
JsonObject timeline_message(const Sample& sample, const recorder::Recording& recording);

}  // namespace hotloop::harness
