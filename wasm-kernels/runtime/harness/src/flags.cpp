#include "flags.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "benchmark/program.h"
#include "benchmark/reporter.h"
#include "host.h"
#include "program.h"

namespace hotloop::harness {
namespace {

// A flag's name, such as "--benchmark_filter", and its value.
struct Given {
  std::string name;
  std::string value;

  [[noreturn]] void reject(const std::string& wanted) const {
    refuse(name + " takes " + wanted + ", not \"" + value + "\".");
  }

  bool is_on() const {
    std::string word = value;
    for (char& letter : word) {
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    constexpr const char* kOff[] = {"0", "f", "n", "false", "no", "off"};
    return std::find(std::begin(kOff), std::end(kOff), word) == std::end(kOff);
  }

  long long number(long long least, long long most, const char* suffix = "") const {
    char* end = nullptr;
    const long long found = std::strtoll(value.c_str(), &end, 10);
    if (end == value.c_str() || std::string_view(end) != suffix || found < least || found > most) {
      reject("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return found;
  }

  bool is_json() const {
    if (value != "json" && value != "console") {
      reject("json or console in Hotloop's harness");
    }
    return value == "json";
  }
};

void ignore_flag(Flags& all, const Given& given) {
  all.ignored.insert(given.name);
}

void read_min_time(Flags& all, const Given& given) {
  if (given.value.ends_with('x')) {
    all.iterations = given.number(1, 1'000'000'000'000, "x");
  } else {
    ignore_flag(all, given);
  }
}

void read_unit(Flags& all, const Given& given) {
  using namespace benchmark;
  for (const TimeUnit unit : {kNanosecond, kMicrosecond, kMillisecond, kSecond}) {
    if (given.value == GetTimeUnitString(unit)) {
      all.unit = unit;
      return;
    }
  }
  if (!given.value.empty()) {
    given.reject("ns, us, ms or s");
  }
}

void read_context(Flags& all, const Given& given) {
  for (std::size_t start = 0; start < given.value.size();) {
    const std::size_t end = std::min(given.value.find(',', start), given.value.size());
    const std::size_t equals = given.value.find('=', start);
    if (equals >= end) {
      given.reject("KEY=VALUE pairs with commas between them");
    }
    all.context.emplace(given.value.substr(start, equals - start),
                        given.value.substr(equals + 1, end - equals - 1));
    start = end + 1;
  }
}

enum FlagKind { kValue, kSwitch, kStandaloneValue };

struct Flag {
  const char* name;
  FlagKind kind;
  void (*read)(Flags&, const Given&);
};

constexpr Flag kFlags[] = {
    {"benchmark_filter", kValue, [](Flags& all, const Given& it) { all.filter = it.value; }},
    {"benchmark_list_tests", kSwitch, [](Flags& all, const Given& it) { all.list = it.is_on(); }},
    {"benchmark_dry_run", kSwitch, [](Flags& all, const Given& it) { all.dry_run = it.is_on(); }},
    {"benchmark_min_time", kValue, read_min_time},
    {"benchmark_time_unit", kValue, read_unit},
    {"benchmark_context", kValue, read_context},
    {"v", kValue,
     [](Flags& all, const Given& it) { all.verbosity = static_cast<int>(it.number(0, INT_MAX)); }},
    {"benchmark_repetitions", kStandaloneValue,
     [](Flags& all, const Given& it) { all.repetitions = static_cast<int>(it.number(1, 1000)); }},
    {"benchmark_out", kStandaloneValue, [](Flags& all, const Given& it) { all.out = it.value; }},
    {"benchmark_format", kStandaloneValue,
     [](Flags& all, const Given& it) { all.json = it.is_json(); }},
    {"benchmark_out_format", kStandaloneValue,
     [](Flags& all, const Given& it) { all.out_json = it.is_json(); }},
    {"benchmark_min_warmup_time", kValue, ignore_flag},
    {"benchmark_enable_random_interleaving", kSwitch, ignore_flag},
    {"benchmark_report_aggregates_only", kSwitch, ignore_flag},
    {"benchmark_display_aggregates_only", kSwitch, ignore_flag},
    {"benchmark_counters_tabular", kSwitch, ignore_flag},
    {"benchmark_color", kValue, ignore_flag},
    {"benchmark_perf_counters", kValue, ignore_flag},
};

void apply_flag(Flags& all, const Flag& flag, const Given& given) {
  (flag.kind == kStandaloneValue && has_host() ? ignore_flag : flag.read)(all, given);
}

Flags flags_from_environment() {
  Flags all;
  for (const Flag& flag : kFlags) {
    std::string variable = flag.name;
    for (char& letter : variable) {
      letter = static_cast<char>(std::toupper(letter));
    }
    // V is left alone, because build tools use it for their own verbosity.
    if (const char* value = variable == "V" ? nullptr : std::getenv(variable.c_str())) {
      apply_flag(all, flag, {variable, value});
    }
  }
  return all;
}

}  // namespace

Flags& flags() {
  static Flags all = flags_from_environment();
  return all;
}

bool read_flag(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  const bool has_value = equals != std::string::npos;
  const Given given{argument.substr(0, equals), has_value ? argument.substr(equals + 1) : ""};
  for (const Flag& flag : kFlags) {
    if (given.name == std::string("--") + flag.name && (has_value || flag.kind == kSwitch)) {
      apply_flag(flags(), flag, given);
      return true;
    }
  }
  return false;
}

}  // namespace hotloop::harness

void benchmark::PrintDefaultHelp() {
  std::fputs(
      "Options:\n"
      "  --benchmark_filter=REGEX    run only the rows whose names match; with -REGEX, the others\n"
      "  --benchmark_list_tests      print the names, and run nothing\n"
      "  --benchmark_dry_run         call each row once, with one iteration\n"
      "  --benchmark_min_time=Nx     run N iterations in each sample\n"
      "  --benchmark_time_unit=UNIT  give times in JSON as ns, us, ms or s\n"
      "  --benchmark_context=K=V,... add these to the JSON's context\n",
      stdout);
  if (!hotloop::harness::has_host()) {
    std::fputs(
        "  --benchmark_repetitions=N   take N samples of each, from 1 to 1000 (15)\n"
        "  --benchmark_out=FILE        also write JSON, to drop on the lab in your browser\n"
        "  --benchmark_format=json     print JSON in place of the table\n",
        stdout);
  }
}
