// The host computes and reports the results, so the program has none to give to a reporter.
#pragma once

#include "benchmark/counter.h"
#include "benchmark/macros.h"
#include "benchmark/managers.h"
#include "benchmark/program.h"
#include "benchmark/statistics.h"
#include "benchmark/sysinfo.h"
#include "benchmark/types.h"

namespace benchmark {
namespace internal {

// Making a reporter, or deriving from one, fails with this message. GCC would not check an
// attribute on a base class.
template <class Kind>
class Reporter {
  static_assert(sizeof(Kind*) == 0,
                "Hotloop reports the results itself, and does not support BenchmarkReporter, "
                "ConsoleReporter, JSONReporter or CSVReporter. Remove the reporter, and take the "
                "results as JSON or CSV.");
};

}  // namespace internal

using BenchmarkReporter = internal::Reporter<struct AnyFormat>;
using ConsoleReporter = internal::Reporter<struct ConsoleFormat>;
using JSONReporter = internal::Reporter<struct JsonFormat>;
using CSVReporter = internal::Reporter<struct CsvFormat>;

HOTLOOP_LEFT_OUT("Hotloop reports the results itself. Call RunSpecifiedBenchmarks() without it.")
BenchmarkReporter* CreateDefaultDisplayReporter();

// No reporter can be made, so these pointers are null, which asks for the usual report.
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file = nullptr);
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, std::string filter);
std::size_t RunSpecifiedBenchmarks(BenchmarkReporter* display, BenchmarkReporter* file,
                                   std::string filter);

const char* GetTimeUnitString(TimeUnit unit);
// How many of the unit make a second.
double GetTimeUnitMultiplier(TimeUnit unit);

}  // namespace benchmark
