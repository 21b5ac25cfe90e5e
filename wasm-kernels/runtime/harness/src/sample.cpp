#include "sample.h"

#include <algorithm>
#include <deque>

namespace hotloop::harness {
namespace {

using Lanes = std::deque<Lane>;

// With 32-bit pointers, a size of 4 Gi wraps round to nothing, which would run, and be very fast.
// An argument that is no round number of Mi is more likely a value than a size, and is let through.
bool is_unaddressable_size(std::int64_t argument) {
  return argument > 0 && static_cast<std::uint64_t>(argument) > SIZE_MAX &&
         argument % (1 << 20) == 0;
}

Sample skipped_sample(const Skip& skip) {
  Sample sample;
  sample.skipped = skip;
  return sample;
}

Sample add_up(const Lanes& lanes, const Race& race) {
  const Lane& first = lanes.front();
  const double threads = first.point.threads;
  Sample sample;
  double paused_ns = 0;
  double manual_ns = 0;
  std::int64_t process_ns = 0;
  for (const Lane& lane : lanes) {
    sample.iterations += static_cast<double>(lane.state.iterations());
    sample.pauses_per_thread += static_cast<double>(lane.pauses) / threads;
    sample.usage.add(lane.usage);
    paused_ns += static_cast<double>(lane.paused_ns) / threads;
    manual_ns += lane.manual_seconds * 1e9 / threads;
    process_ns += lane.process_ns;
    for (const auto& [name, counter] : lane.state.counters) {
      const auto [sum, is_first] = sample.counters.emplace(name, counter);
      sum->second.value += is_first ? 0 : counter.value;
    }
  }
  sample.loop_ns = static_cast<double>(race.wall_ns());
  const bool is_manual = first.point.variant->settings().manual_time;
  sample.wall_ns = is_manual ? manual_ns : sample.loop_ns - paused_ns;
  if (process_cpu_ns()) {
    sample.process_ns = process_ns;
  }
  sample.label = first.label;
  sample.complexity_n = first.complexity_n;
  return sample;
}

}  // namespace

Sample take_sample(Team& team, const Point& point, benchmark::IterationCount iterations) {
  const Settings& settings = point.variant->settings();
  if (std::any_of(point.arguments.begin(), point.arguments.end(), is_unaddressable_size)) {
    return skipped_sample({Skip::Reason::kMemory, {}});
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
      return skipped_sample(*lane.skipped);
    }
  }
  return add_up(lanes, race);
}

}  // namespace hotloop::harness
