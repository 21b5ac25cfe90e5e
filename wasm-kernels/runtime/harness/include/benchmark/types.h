#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "benchmark/export.h"

namespace benchmark {

class State;

using IterationCount = std::int64_t;
using callback_function = std::function<void(const State&)>;

enum TimeUnit { kNanosecond, kMicrosecond, kMillisecond, kSecond };

namespace internal {
using std::make_unique;
}

}  // namespace benchmark
