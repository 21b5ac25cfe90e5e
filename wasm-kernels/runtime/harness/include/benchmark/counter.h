#pragma once

#include <map>
#include <string>

#include "benchmark/macros.h"
#include "benchmark/types.h"

namespace benchmark {

// A figure that a benchmark reports beside its time. The host applies the flags.
class Counter {
 public:
  enum Flags {
    kDefaults = 0,
    kIsRate = 1 << 0,
    kAvgThreads = 1 << 1,
    kAvgThreadsRate = kIsRate | kAvgThreads,
    kIsIterationInvariant = 1 << 2,
    kIsIterationInvariantRate = kIsRate | kIsIterationInvariant,
    kAvgIterations = 1 << 3,
    kAvgIterationsRate = kIsRate | kAvgIterations,
    kInvert = 1 << 4,
  };
  enum OneK { kIs1000 = 1000, kIs1024 = 1024 };

  Counter(double initial = 0, Flags how = kDefaults, OneK thousand = kIs1000)
      : value(initial), flags(how), oneK(thousand) {}

  operator const double&() const { return value; }
  operator double&() { return value; }

  double value;
  Flags flags;
  OneK oneK;
};

constexpr Counter::Flags operator|(Counter::Flags left, Counter::Flags right) {
  return static_cast<Counter::Flags>(static_cast<int>(left) | static_cast<int>(right));
}

// A std::map whose subscript is compiled once, in the harness. Compiling the map's own takes longer
// than all the rest of a small benchmark.
class UserCounters : public std::map<std::string, Counter> {
 public:
  using map::map;
  UserCounters() = default;
  UserCounters(const map& counters) : map(counters) {}

  Counter& operator[](const std::string& name);
  Counter& operator[](const char* name);
};

}  // namespace benchmark
