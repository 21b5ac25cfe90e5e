// The recorder never calls operator new, because a program's replacement may itself contain marks.
#include "recorder.h"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>

#include "clock.h"
#include "host.h"

namespace hotloop::harness::recorder {
namespace {

using detail::Activity;

constexpr int kBlocks = kMaxSpans / Block::kSpans;
constexpr int kNoRow = -1;

struct Store {
  Row rows[kMaxRows];
  Block blocks[kBlocks];
  std::atomic<int> rows_taken;
  std::atomic<int> blocks_taken;
};

struct Losses {
  std::int64_t full_at_ns = kNever;
  std::int64_t dropped = 0;
  std::int64_t too_deep = 0;
};

// One living thread's marks. Its mutex is contended only at the two ends of a loop.
struct alignas(128) Log {
  struct Open {
    Span span;
    Span* kept;
  };

  std::mutex mutex;
  Row self{kNoThreadIndex, {}};
  Open open[kMaxDepth];
  int depth = 0;
  bool is_keeping = false;
  int row = kNoRow;
  Block* block = nullptr;
  Losses losses;
  Log* next = nullptr;
};

// Guards the three variables below, and is taken before any log's mutex.
std::mutex registry_mutex;
Log* first_log = nullptr;
bool is_in_loop = false;
Recording latest{};

// Set once, before any thread can have a log.
Store* store = nullptr;
pthread_key_t log_key;

thread_local Log* own_log = nullptr;

template <class Object>
Object* make() {
  void* memory = std::aligned_alloc(alignof(Object), sizeof(Object));
  if (memory == nullptr) {
    fail("memory", "There is no memory left for the timeline.");
  }
  return new (memory) Object();
}

void copy_name(char (&to)[detail::kNameBytes], const char* from) {
  const std::string_view name = from != nullptr ? from : "";
  to[name.copy(to, sizeof to - 1)] = '\0';
}

// Claims the next of `limit` slots and returns its index, or `limit` if none is left.
int claim_slot(std::atomic<int>& taken, int limit) {
  const bool is_left = taken.load(std::memory_order_relaxed) < limit;
  return is_left ? std::min(taken.fetch_add(1, std::memory_order_relaxed), limit) : limit;
}

bool make_room(Log& log) {
  if (log.block != nullptr && log.block->count < Block::kSpans) {
    return true;
  }
  if (log.row == kNoRow) {
    const int row = claim_slot(store->rows_taken, kMaxRows);
    if (row == kMaxRows) {
      return false;
    }
    log.row = row;
    store->rows[row] = log.self;
  }
  const int block = claim_slot(store->blocks_taken, kBlocks);
  if (block == kBlocks) {
    return false;
  }
  log.block = &store->blocks[block];
  log.block->row = log.row;
  log.block->count = 0;
  return true;
}

// A span gets its slot when it starts, so every span that started before the first drop is kept.
void keep(Log& log, Log::Open& open) {
  if (make_room(log)) {
    open.kept = &(log.block->spans[log.block->count++] = open.span);
  } else {
    ++log.losses.dropped;
    log.losses.full_at_ns = std::min(log.losses.full_at_ns, open.span.start_ns);
  }
}

bool push(Log& log, const void* key, const char* name, Activity activity, std::int64_t now) {
  if (log.depth == kMaxDepth) {
    log.losses.too_deep += log.is_keeping;
    return false;
  }
  Log::Open& open = log.open[log.depth++];
  open = {{now, kNever, key, activity, {}}, nullptr};
  copy_name(open.span.name, name);
  if (log.is_keeping) {
    keep(log, open);
  }
  return true;
}

// Searches the whole stack, because locks need not be released in the reverse order of taking.
bool pop(Log& log, const void* key, std::int64_t now) {
  for (int at = log.depth - 1; at >= 0; --at) {
    if (log.open[at].span.key == key) {
      if (log.open[at].kept != nullptr) {
        log.open[at].kept->end_ns = now;
      }
      std::copy(log.open + at + 1, log.open + log.depth, log.open + at);
      --log.depth;
      return true;
    }
  }
  return false;
}

void stop_keeping(Log& log) {
  latest.full_at_ns = std::min(latest.full_at_ns, log.losses.full_at_ns);
  latest.dropped += log.losses.dropped;
  latest.too_deep += log.losses.too_deep;
  log.losses = {};
  log.is_keeping = false;
  log.row = kNoRow;
  log.block = nullptr;
  for (Log::Open& open : std::span(log.open, log.depth)) {
    open.kept = nullptr;
  }
}

// Runs as a thread ends. Its spans stay in the store.
void retire(void* ended) {
  Log* log = static_cast<Log*>(ended);
  const std::lock_guard registry(registry_mutex);
  Log** link = &first_log;
  while (*link != log) {
    link = &(*link)->next;
  }
  *link = log->next;
  while (log->depth > 0) {
    pop(*log, log->open[0].span.key, now_ns());
  }
  stop_keeping(*log);
  log->~Log();
  std::free(log);
  own_log = nullptr;
}

Log& this_log() {
  if (own_log == nullptr) {
    own_log = make<Log>();
    copy_name(own_log->self.name, detail::thread_name);
    const std::lock_guard registry(registry_mutex);
    own_log->is_keeping = is_in_loop;
    own_log->next = first_log;
    first_log = own_log;
    pthread_setspecific(log_key, own_log);
  }
  return *own_log;
}

template <class Action>
auto with_own_log(Action action) {
  Log& log = this_log();
  const std::lock_guard lock(log.mutex);
  return action(log);
}

bool begin_span(const void* key, const char* name, Activity activity) {
  return with_own_log([&](Log& log) { return push(log, key, name, activity, now_ns()); });
}

void end_span(const void* key) {
  const std::int64_t now = now_ns();
  if (with_own_log([&](Log& log) { return pop(log, key, now); })) {
    return;
  }
  // A coroutine may end a zone that another thread began, and a thread may unlock another's lock.
  const std::lock_guard registry(registry_mutex);
  for (Log* log = first_log; log != nullptr; log = log->next) {
    const std::lock_guard lock(log->mutex);
    if (pop(*log, key, now)) {
      return;
    }
  }
}

void take_lock(const void* key, const char* name) {
  with_own_log([&](Log& log) {
    const std::int64_t now = now_ns();
    pop(log, key, now);
    push(log, key, name, Activity::kHold, now);
  });
}

void describe_thread(Log& log) {
  copy_name(log.self.name, detail::thread_name);
  if (log.row != kNoRow) {
    store->rows[log.row] = log.self;
  }
}

void rename_thread() {
  with_own_log(describe_thread);
}

constexpr detail::Recorder kRecorder{begin_span, end_span, take_lock, rename_thread};

}  // namespace

void switch_on() {
  const std::lock_guard registry(registry_mutex);
  if (store == nullptr) {
    store = make<Store>();
    pthread_key_create(&log_key, retire);
    detail::recorder_slot.recorder = &kRecorder;
  }
}

void enter_loop(int thread_index) {
  if (detail::recorder() == nullptr) {
    return;
  }
  with_own_log([thread_index](Log& log) {
    log.self.thread_index = thread_index;
    describe_thread(log);
  });
  if (thread_index != 0) {
    return;
  }
  const std::lock_guard registry(registry_mutex);
  is_in_loop = true;
  latest = {0, 0, kNever, 0, 0, {}, {}};
  store->rows_taken = 0;
  store->blocks_taken = 0;
  for (Log* log = first_log; log != nullptr; log = log->next) {
    const std::lock_guard lock(log->mutex);
    log->is_keeping = true;
    for (Log::Open& open : std::span(log->open, log->depth)) {
      keep(*log, open);
    }
  }
}

void leave_loop(std::int64_t start_ns, std::int64_t end_ns) {
  if (detail::recorder() == nullptr) {
    return;
  }
  const std::lock_guard registry(registry_mutex);
  is_in_loop = false;
  for (Log* log = first_log; log != nullptr; log = log->next) {
    const std::lock_guard lock(log->mutex);
    stop_keeping(*log);
  }
  latest.start_ns = start_ns;
  latest.end_ns = end_ns;
  latest.rows = std::span(store->rows).first(std::min(store->rows_taken.load(), kMaxRows));
  latest.blocks = std::span(store->blocks).first(std::min(store->blocks_taken.load(), kBlocks));
}

Recording recording() {
  const std::lock_guard registry(registry_mutex);
  return latest;
}

}  // namespace hotloop::harness::recorder
