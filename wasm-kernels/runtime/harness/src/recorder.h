// Keeps what lab/hotloop_timeline.h marks during a timed loop.
#pragma once

#include <hotloop_timeline.h>

#include <cstdint>
#include <span>

namespace hotloop::harness::recorder {

// engine/limits.ts has the same figures.
inline constexpr int kMaxSpans = 100'000;
inline constexpr int kMaxRows = 256;
inline constexpr int kMaxDepth = 64;

inline constexpr std::int64_t kNever = INT64_MAX;
inline constexpr int kNoLane = -1;

struct Span {
  std::int64_t start_ns;
  std::int64_t end_ns;
  const void* key;
  detail::Activity activity;
  char name[detail::kNameBytes];
};

// A thread takes one block at a time, and shares nothing with the others while it fills it.
struct alignas(128) Block {
  static constexpr int kSpans = 50;
  int row;
  int count;
  Span spans[kSpans];
};

struct Row {
  // Its state.thread_index(), unless the benchmark started the thread for itself.
  int lane;
  char name[detail::kNameBytes];
};

// A span may have started before the loop did, or may never have ended.
struct Recording {
  std::int64_t start_ns;
  std::int64_t end_ns;
  // When the first span was dropped for want of room.
  std::int64_t full_at_ns;
  std::int64_t dropped;
  std::int64_t too_deep;
  std::span<const Row> rows;
  std::span<const Block> blocks;
};

// From now on the marks are followed, so that a zone in which a pool's thread falls asleep after
// one call is known in the next. The program is no longer fit to be timed.
void switch_on();

// Each of a benchmark's threads calls this before its loop, and thread 0 calls the second after
// all have finished. They do nothing until the recorder is on.
void enter_loop(int lane);
void leave_loop(std::int64_t start_ns, std::int64_t end_ns);

// Of the latest loop. It stays as it is until the next.
Recording recording();

}  // namespace hotloop::harness::recorder
