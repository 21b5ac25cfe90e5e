// The harness's side of the protocol. engine/harness/protocol.ts is the host's side.
#include "serve.h"

#include <cstdio>
#include <utility>

#include "benchmark/reporter.h"
#include "flags.h"
#include "host.h"
#include "probes.h"
#include "program.h"
#include "sample.h"
#include "timeline.h"

namespace hotloop::harness {
namespace {

JsonObject describe(const Point& point) {
  constexpr const char* kComplexities[] = {"none", "1",    "N",    "N^2", "N^3",
                                           "lgN",  "NlgN", "auto", "f(N)"};
  const Settings& settings = point.variant->settings();
  return JsonObject()
      .add("name", point.name())
      .add("variant", settings.name)
      .add("args", point.arguments)
      .add("argNames", settings.argument_names)
      .add("threads", point.threads)
      .add("fixedIterations", point.fixed_iterations())
      .add("manualTime", settings.manual_time)
      .add("processTime", settings.process_time)
      .add("unit", benchmark::GetTimeUnitString(point.variant->GetTimeUnit()))
      .add("complexity", kComplexities[settings.complexity]);
}

JsonObject ready_message(const Selection& selection, std::size_t first_index) {
  std::vector<JsonObject> described;
  for (const Point& point : selection.points) {
    described.push_back(describe(point));
  }
  JsonObject ready;
  ready.add("type", "ready")
      .add("cores", benchmark::CPUInfo::Get().num_cpus)
      .add("pointerBits", 8 * sizeof(void*))
      .add("tickNs", timer_tick_ns())
      .add("pinned", capabilities().pinned)
      .add("context", custom_context())
      .add("dryRun", flags().dry_run)
      .add("whyEmpty", selection.why_empty)
      .add("firstIndex", first_index)
      .add("points", described);
  if (!capabilities().problem.empty()) {
    ready.add("eventsProblem", capabilities().problem);
  }
  return ready;
}

JsonObject describe(const Skip& skip) {
  constexpr const char* kReasons[] = {"message", "error", "memory", "threads"};
  return JsonObject()
      .add("type", "skipped")
      .add("reason", kReasons[static_cast<int>(skip.reason)])
      .add("message", skip.message);
}

JsonObject describe_events(const Usage& usage) {
  JsonObject events;
  for (std::size_t i = 0; i < kEventNames.size(); ++i) {
    if (capabilities().counts[i] && usage.uncounted == 0) {
      events.add(kEventNames[i], usage.events[i]);
    }
  }
  return events;
}

JsonObject sample_message(ThreadPool& pool, const Point& point,
                          benchmark::IterationCount iterations) {
  const Sample sample = take_sample(pool, point, iterations);
  if (sample.skipped) {
    return describe(*sample.skipped);
  }
  std::vector<JsonObject> counters;
  for (const auto& [name, counter] : sample.counters) {
    counters.push_back(JsonObject()
                           .add("name", name)
                           .add("value", counter.value)
                           .add("flags", static_cast<int>(counter.flags)));
  }
  JsonObject message;
  message.add("type", "sample")
      .add("iterations", sample.iterations)
      .add("wallNs", sample.wall_ns)
      .add("loopNs", sample.loop_ns)
      .add("pauses", sample.pauses_per_thread)
      .add("label", sample.label)
      .add("complexityN", sample.complexity_n)
      .add("counters", counters);
  if (sample.process_ns) {
    message.add("cpuNs", sample.usage.cpu_ns)
        .add("processNs", *sample.process_ns)
        .add("events", describe_events(sample.usage));
  }
  if (const auto complexity = point.variant->settings().complexity_function) {
    message.add("complexityValue", complexity(sample.complexity_n));
  }
  return message;
}

JsonObject record(ThreadPool& pool, const Point& point, benchmark::IterationCount iterations) {
  recorder::switch_on();
  const Sample sample = take_sample(pool, point, iterations);
  return sample.skipped ? describe(*sample.skipped)
                        : timeline_message(sample, recorder::recording());
}

}  // namespace

void serve(const Selection& selection, std::span<std::byte> inbox,
           const std::function<std::span<const std::byte>()>& answer) {
  // Points are numbered on from those of main's earlier calls of RunSpecifiedBenchmarks.
  static std::size_t listed = 0;
  const std::size_t first_index = std::exchange(listed, listed + selection.points.size());
  const auto point = [&](int index) -> const Point& {
    return selection.points.at(index - first_index);
  };
  ThreadPool pool;
  const auto reply = [](const JsonObject& message) {
    std::fflush(stdout);
    send(message.text());
  };
  set_inbox(inbox);
  reply(ready_message(selection, first_index));
  for (;;) {
    const std::string command = receive();
    int number = 0;
    long long iterations = 0;
    if (command == "frame" && answer) {
      const std::span<const std::byte> frame = answer();
      check_memory();
      std::fflush(stdout);
      send_frame(frame);
    } else if (std::sscanf(command.c_str(), "sample %d %lld", &number, &iterations) == 2) {
      reply(sample_message(pool, point(number), iterations));
    } else if (std::sscanf(command.c_str(), "timeline %d %lld", &number, &iterations) == 2) {
      reply(record(pool, point(number), iterations));
    } else if (std::sscanf(command.c_str(), "arithmetic %d %lld", &number, &iterations) == 2) {
      reply(sample_message(pool, arithmetic_probe(number), iterations));
    } else if (std::sscanf(command.c_str(), "dead-work %d %lld", &number, &iterations) == 2) {
      reply(sample_message(pool, dead_work_probe(), iterations));
    } else {
      return;
    }
  }
}

}  // namespace hotloop::harness
