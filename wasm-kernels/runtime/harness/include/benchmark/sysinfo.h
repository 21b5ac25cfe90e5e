// A browser tells a program only how many cores there are, so that is all that either target gives.
#pragma once

#include <string>
#include <vector>

#include "benchmark/macros.h"

#define HOTLOOP_ONLY_CORES                                                                    \
  HOTLOOP_LEFT_OUT(                                                                           \
      "Of Google Benchmark's facts about the computer, Hotloop has only CPUInfo's num_cpus. " \
      "Use a constant in place of this one.")

namespace benchmark {

struct CPUInfo {
  struct CacheInfo {
    std::string type;
    int level, size, num_sharing;
  };
  enum Scaling { UNKNOWN, ENABLED, DISABLED };

  static const CPUInfo& Get();

  int num_cpus;
  HOTLOOP_ONLY_CORES static const std::vector<CacheInfo> caches;
  HOTLOOP_ONLY_CORES static const double cycles_per_second;
  HOTLOOP_ONLY_CORES static const std::vector<double> load_avg;
  HOTLOOP_ONLY_CORES static const Scaling scaling;
};

struct SystemInfo {
  enum class ASLR { UNKNOWN, ENABLED, DISABLED };

  HOTLOOP_ONLY_CORES static const SystemInfo& Get();

  std::string name;
  ASLR ASLRStatus;
};

}  // namespace benchmark
