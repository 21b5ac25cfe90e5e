#include "sample.h"

#include <algorithm>
#include <deque>

#include "host.h"
#include "lane.h"

namespace hotloop::harness {
namespace {

using Lanes = std::deque<Lane>;

template <class Field>
double total(const Lanes& lanes, Field field) {
  double sum = 0;
  for (const Lane& lane : lanes) {
    sum += static_cast<double>(std::invoke(field, lane));
  }
  return sum;
}

std::vector<JsonObject> summed_counters(const Lanes& lanes) {
  benchmark::UserCounters sums;
  for (const Lane& lane : lanes) {
    for (const auto& [name, counter] : lane.state.counters) {
      const auto [sum, is_first] = sums.emplace(name, counter);
      sum->second.value += is_first ? 0 : counter.value;
    }
  }
  std::vector<JsonObject> counters;
  for (const auto& [name, counter] : sums) {
    counters.push_back(JsonObject()
                           .add("name", name)
                           .add("value", counter.value)
                           .add("flags", static_cast<int>(counter.flags)));
  }
  return counters;
}

// With 32-bit pointers, a size of 4 Gi wraps round to nothing, which would run, and be very fast.
// An argument that is no round number of Mi is more likely a value than a size, and is let through.
bool is_unaddressable_size(std::int64_t argument) {
  return argument > 0 && static_cast<std::uint64_t>(argument) > SIZE_MAX &&
         argument % (1 << 20) == 0;
}

JsonObject describe(const Skip& skip) {
  constexpr const char* kReasons[] = {"message", "error", "memory"};
  return JsonObject()
      .add("type", "skipped")
      .add("reason", kReasons[static_cast<int>(skip.reason)])
      .add("message", skip.message);
}

JsonObject describe(const Lanes& lanes, const Race& race) {
  const Lane& first = lanes.front();
  const Settings& settings = first.point.variant->settings();
  const double threads = first.point.threads;
  const auto loop_ns = static_cast<double>(race.wall_ns());
  const double wall_ns = settings.manual_time ? total(lanes, &Lane::manual_seconds) * 1e9 / threads
                                              : loop_ns - total(lanes, &Lane::paused_ns) / threads;
  JsonObject sample;
  sample.add("type", "sample")
      .add("iterations", total(lanes, [](const Lane& lane) { return lane.state.iterations(); }))
      .add("wallNs", wall_ns)
      .add("loopNs", loop_ns)
      .add("pauses", total(lanes, &Lane::pauses) / threads)
      .add("label", first.label)
      .add("complexityN", first.complexity_n)
      .add("counters", summed_counters(lanes));
  if (thread_cpu_ns()) {
    sample.add("cpuNs", total(lanes, &Lane::cpu_ns));
  }
  if (settings.complexity_function != nullptr) {
    sample.add("complexityValue", settings.complexity_function(first.complexity_n));
  }
  return sample;
}

}  // namespace

JsonObject take_sample(Team& team, const Point& point, benchmark::IterationCount iterations) {
  const Settings& settings = point.variant->settings();
  if (std::any_of(point.arguments.begin(), point.arguments.end(), is_unaddressable_size)) {
    return describe(Skip{Skip::Reason::kMemory, {}});
  }
  Race race(point.threads);
  Lanes lanes;
  for (int index = 0; index < point.threads; ++index) {
    lanes.emplace_back(point, race, iterations, index);
  }
  if (settings.setup) {
    settings.setup(lanes.front().state);
  }
  team.run(point.threads, [&lanes](int index) { lanes[index].run(); });
  if (settings.teardown) {
    settings.teardown(lanes.front().state);
  }
  for (const Lane& lane : lanes) {
    if (lane.skipped) {
      return describe(*lane.skipped);
    }
  }
  return describe(lanes, race);
}

}  // namespace hotloop::harness
