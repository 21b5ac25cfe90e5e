// The hooks that engine/instrument/instrument.ts inserts into the user's code.
#include <algorithm>
#include <cstring>

#include "counting.h"
#include "order.h"
#include "races.h"

constinit thread_local hotloop::explain::Site hotloop_site = hotloop::explain::kNowhere;

namespace hotloop::explain {
namespace {

// Copying and comparing count as one operation for each SIMD word.
constexpr std::uint32_t kBytesPerOperation = 16;

[[gnu::always_inline]] inline void touch(Site site, const void* at, std::size_t bytes,
                                         AccessKind kind) {
  count_access(site, address_of(at), bytes, kind >= AccessKind::kAtomicWrite);
  if (!is_single_threaded()) {
    check_access(site, address_of(at), bytes, kind);
  }
}

void touch_range(Site site, const void* at, std::size_t bytes, AccessKind kind) {
  count_operations(site, bytes / kBytesPerOperation);
  touch(site, at, bytes, kind);
}

}  // namespace

extern "C" {

// engine/compile/instrumented.ts turns on ThreadSanitizer without its hooks, leaving this one call.
void __tsan_init() {}

void hotloop_execute(Site site, std::uint32_t operations) {
  count_operations(site, operations);
}

void hotloop_branch(Site site, std::uint32_t branch, std::uint32_t outcome) {
  if (Profile* profile = counted_profile()) {
    profile->branch(site, branch, outcome);
  }
}

void hotloop_read(Site site, const void* at, std::size_t bytes) {
  touch(site, at, bytes, AccessKind::kRead);
}

void hotloop_write(Site site, const void* at, std::size_t bytes) {
  touch(site, at, bytes, AccessKind::kWrite);
}

void hotloop_read_range(Site site, const void* at, std::size_t bytes) {
  touch_range(site, at, bytes, AccessKind::kRead);
}

void hotloop_write_range(Site site, const void* at, std::size_t bytes) {
  touch_range(site, at, bytes, AccessKind::kWrite);
}

// These two hooks are called just before and just after an atomic operation.
SyncClock* hotloop_before_atomic(const void* at) {
  return SyncClock::lock(address_of(at));
}

// A compare-exchange that fails has only read, but takes the cache line as if it had written.
void hotloop_after_atomic(Site site, const void* at, std::size_t bytes, SyncClock* sync,
                          Order order, bool has_read, bool has_written, bool takes_line) {
  if (sync != nullptr) {
    if (has_read) {
      sync->load(*this_thread, order);
    }
    check_access(site, address_of(at), bytes,
                 has_written ? AccessKind::kAtomicWrite : AccessKind::kAtomicRead);
    if (has_written && has_read) {
      sync->modify(*this_thread, order);
    } else if (has_written) {
      sync->store(*this_thread, order);
    }
    sync->unlock();
  }
  count_access(site, address_of(at), bytes, takes_line);
}

void hotloop_fence(Order order) {
  if (this_thread != nullptr) {
    fence(*this_thread, order);
  }
}

// Only free() knows the size, and a program's own operator delete may never call it.
void hotloop_before_free(const void* memory) {
  if (this_thread != nullptr) {
    this_thread->freeing = memory;
  }
}

// These replace libc's functions, which are not instrumented.
int hotloop_memcmp(const unsigned char* a, const unsigned char* b, std::size_t bytes) {
  const auto [in_a, in_b] = std::mismatch(a, a + bytes, b);
  const std::size_t equal = in_a - a;
  touch_range(hotloop_site, a, std::min(equal + 1, bytes), AccessKind::kRead);
  touch_range(hotloop_site, b, std::min(equal + 1, bytes), AccessKind::kRead);
  return equal == bytes ? 0 : *in_a - *in_b;
}

const void* hotloop_memchr(const void* text, int wanted, std::size_t bytes) {
  const void* found = std::memchr(text, wanted, bytes);
  const std::size_t read = found == nullptr ? bytes : address_of(found) - address_of(text) + 1;
  touch_range(hotloop_site, text, read, AccessKind::kRead);
  return found;
}

std::size_t hotloop_strlen(const char* text) {
  const std::size_t length = std::strlen(text);
  touch_range(hotloop_site, text, length + 1, AccessKind::kRead);
  return length;
}

}  // extern "C"

}  // namespace hotloop::explain
