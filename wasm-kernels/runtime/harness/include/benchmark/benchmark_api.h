// Today this is one of Google Benchmark's split headers, but before version 1.2 it held everything.
#pragma once

#include "benchmark/benchmark.h"
