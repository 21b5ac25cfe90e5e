// What engine/instrument/instrument.ts makes the user's code call.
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

[[gnu::always_inline]] inline void touch(Site site, const void* at, std::uint32_t bytes, Use use) {
  count_access(site, address_of(at), bytes, use >= Use::kAtomicWrite);
  if (!is_alone()) {
    check_access(site, address_of(at), bytes, use);
  }
}

void touch_range(Site site, const void* at, std::uint32_t bytes, Use use) {
  count_operations(site, bytes / kBytesPerOperation);
  touch(site, at, bytes, use);
}

}  // namespace

extern "C" {

// All that is left of ThreadSanitizer, which engine/compile/instrumented.ts asks the optimiser to expect.
void __tsan_init() {}

void hotloop_execute(Site site, std::uint32_t operations) {
  count_operations(site, operations);
}

void hotloop_branch(Site site, std::uint32_t branch, std::uint32_t outcome) {
  if (Profile* profile = counted_profile()) {
    profile->branch(site, branch, outcome);
  }
}

void hotloop_read(Site site, const void* at, std::uint32_t bytes) {
  touch(site, at, bytes, Use::kRead);
}

void hotloop_write(Site site, const void* at, std::uint32_t bytes) {
  touch(site, at, bytes, Use::kWrite);
}

void hotloop_read_range(Site site, const void* at, std::uint32_t bytes) {
  touch_range(site, at, bytes, Use::kRead);
}

void hotloop_write_range(Site site, const void* at, std::uint32_t bytes) {
  touch_range(site, at, bytes, Use::kWrite);
}

// These two go around an atomic operation.
Released* hotloop_before_atomic(const void* at) {
  return Released::hold(address_of(at));
}

// A compare-exchange that fails has only read, but takes the cache line as if it had written.
void hotloop_after_atomic(Site site, const void* at, std::uint32_t bytes, Released* released,
                          Order order, bool has_read, bool has_written, bool takes_line) {
  if (released != nullptr) {
    if (has_read) {
      released->load(*this_thread, order);
    }
    check_access(site, address_of(at), bytes, has_written ? Use::kAtomicWrite : Use::kAtomicRead);
    if (has_written && has_read) {
      released->modify(*this_thread, order);
    } else if (has_written) {
      released->store(*this_thread, order);
    }
    released->let_go();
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

// These take the place of libc's, which is not instrumented.
int hotloop_memcmp(const unsigned char* a, const unsigned char* b, std::size_t bytes) {
  const auto [in_a, in_b] = std::mismatch(a, a + bytes, b);
  const std::size_t equal = in_a - a;
  touch_range(hotloop_site, a, std::min(equal + 1, bytes), Use::kRead);
  touch_range(hotloop_site, b, std::min(equal + 1, bytes), Use::kRead);
  return equal == bytes ? 0 : *in_a - *in_b;
}

const void* hotloop_memchr(const void* text, int wanted, std::size_t bytes) {
  const void* found = std::memchr(text, wanted, bytes);
  const std::size_t read = found == nullptr ? bytes : address_of(found) - address_of(text) + 1;
  touch_range(hotloop_site, text, read, Use::kRead);
  return found;
}

std::size_t hotloop_strlen(const char* text) {
  const std::size_t length = std::strlen(text);
  touch_range(hotloop_site, text, length + 1, Use::kRead);
  return length;
}

}  // extern "C"

}  // namespace hotloop::explain
