// Benchmarks seldom check what malloc returns, and in WebAssembly a write through null does not
// trap: it overwrites the program's data. So inside a benchmark a failed allocation throws, as
// `new` does, and that point is skipped.
#include <cerrno>
#include <cstddef>
#include <new>

#include "../src/benchmark_thread.h"

namespace {

thread_local bool is_throwing = false;

// Throwing allocates too, and that allocation must be allowed to fail in the usual way.
[[gnu::cold]] void refuse() {
  if (!hotloop::harness::BenchmarkThread::in_benchmark || is_throwing) {
    return;
  }
  struct Guard {
    Guard() { is_throwing = true; }
    ~Guard() { is_throwing = false; }
  } guard;
  throw std::bad_alloc();
}

void* checked(void* memory, bool wanted_some) {
  if (memory == nullptr && wanted_some) [[unlikely]] {
    refuse();
  }
  return memory;
}

}  // namespace

extern "C" {

void* __real_malloc(std::size_t);
void* __real_calloc(std::size_t, std::size_t);
void* __real_realloc(void*, std::size_t);
void* __real_aligned_alloc(std::size_t, std::size_t);
int __real_posix_memalign(void**, std::size_t, std::size_t);

void* __wrap_malloc(std::size_t bytes) {
  return checked(__real_malloc(bytes), bytes > 0);
}

void* __wrap_calloc(std::size_t count, std::size_t bytes) {
  return checked(__real_calloc(count, bytes), count > 0 && bytes > 0);
}

void* __wrap_realloc(void* memory, std::size_t bytes) {
  return checked(__real_realloc(memory, bytes), bytes > 0);
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return checked(__real_aligned_alloc(alignment, bytes), bytes > 0 && bytes % alignment == 0);
}

int __wrap_posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) {
  const int error = __real_posix_memalign(memory, alignment, bytes);
  if (error == ENOMEM) {
    refuse();
  }
  return error;
}

}  // extern "C"
