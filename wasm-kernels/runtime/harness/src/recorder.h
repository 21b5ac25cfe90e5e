// Records the spans that lab/hotloop_timeline.h marks during a timed loop.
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
inline constexpr int kNoThreadIndex = -1;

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
  // The thread's state.thread_index(), or kNoThreadIndex if the benchmark started it itself.
  int thread_index;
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

// Starts tracking marks, even between loops, so that a zone in which a pool's thread falls asleep
// after one call is known in the next. Afterwards, the program's timings are not valid.
void switch_on();

// Every benchmark thread calls enter_loop before its loop, and thread 0 calls leave_loop after all
// have finished. Both do nothing until the recorder is on.
void enter_loop(int thread_index);
void leave_loop(std::int64_t start_ns, std::int64_t end_ns);

// The recording of the latest loop. It stays valid until the next loop starts.
Recording recording();

}  // namespace hotloop::harness::recorder
