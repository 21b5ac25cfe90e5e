#include "timeline.h"

#include <algorithm>
#include <map>

namespace hotloop::harness {
namespace {

// With more names than this, the message could be too long for the host.
constexpr std::size_t kMaxNames = 1000;

// Numbers each different key in the order in which it is first seen.
template <class Key>
std::int64_t number_of(std::map<Key, std::int64_t>& numbers, Key key) {
  return numbers.emplace(key, numbers.size()).first->second;
}

}  // namespace

JsonObject timeline_message(const Sample& sample, const recorder::Recording& recording) {
  const std::int64_t start = recording.start_ns;
  const std::int64_t end = std::clamp(recording.full_at_ns, start, recording.end_ns);
  std::map<std::string_view, std::int64_t> names;
  std::map<const void*, std::int64_t> locks;
  std::vector<std::vector<std::int64_t>> spans(recording.rows.size());
  for (const recorder::Block& block : recording.blocks) {
    for (const recorder::Span& span : std::span(block.spans, block.count)) {
      if (span.start_ns > end || span.end_ns < start) {
        continue;
      }
      const bool is_named = names.size() < kMaxNames || names.contains(span.name);
      const bool is_lock = span.activity >= detail::Activity::kWaitForLock;
      const std::int64_t name = number_of<std::string_view>(names, is_named ? span.name : "others");
      const std::int64_t from = std::max(span.start_ns, start);
      const std::int64_t to = std::clamp(span.end_ns, from, end);
      // Four numbers to a span: its name and activity, which lock it is, its start and its length.
      for (const std::int64_t number :
           {4 * name + static_cast<int>(span.activity), is_lock ? number_of(locks, span.key) : 0,
            from - start, to - from}) {
        spans[block.row].push_back(number);
      }
    }
  }

  std::vector<std::string_view> listed(names.size());
  for (const auto& [name, number] : names) {
    listed[number] = name;
  }
  std::vector<JsonObject> threads;
  for (std::size_t row = 0; row < spans.size(); ++row) {
    threads.push_back(JsonObject()
                          .add("name", recording.rows[row].name)
                          .add("threadIndex", recording.rows[row].thread_index)
                          .add("spans", spans[row]));
  }
  return JsonObject()
      .add("type", "timeline")
      .add("iterations", sample.iterations)
      .add("loopNs", recording.end_ns - start)
      .add("recordedNs", end - start)
      .add("dropped", recording.dropped)
      .add("tooDeep", recording.too_deep)
      .add("names", listed)
      .add("threads", threads);
}

}  // namespace hotloop::harness
