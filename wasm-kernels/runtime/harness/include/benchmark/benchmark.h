// Hotloop's implementation of the Google Benchmark API. It takes one sample at a time when the host
// (the TypeScript in engine/ that started the program) asks, and leaves the statistics to the host.
#pragma once

// Files written for Google Benchmark often rely on its header to bring these in.
#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "benchmark/registration.h"
#include "benchmark/reporter.h"
#include "benchmark/state.h"
#include "benchmark/utils.h"
