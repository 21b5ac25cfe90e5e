// The name that Google Benchmark's header had before version 1.2.
#pragma once

#include "benchmark/benchmark.h"
