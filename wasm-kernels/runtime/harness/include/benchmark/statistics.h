#pragma once

#include <vector>

#include "benchmark/types.h"

namespace benchmark {

enum BigO { oNone, o1, oN, oNSquared, oNCubed, oLogN, oNLogN, oAuto, oLambda };
enum StatisticUnit { kTime, kPercentage };

using ComplexityN = std::int64_t;
using BigOFunc = double(ComplexityN);
using StatisticsFunc = double(const std::vector<double>&);

}  // namespace benchmark
