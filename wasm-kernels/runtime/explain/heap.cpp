// Counts allocations, and hides the allocator's lock and its reuse of memory from the race
// detector. The harness already uses --wrap on these functions, so these definitions override
// dlmalloc's weak ones instead.
#include <emscripten/heap.h>
#include <malloc.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>

#include "counting.h"
#include "races.h"

namespace hotloop::explain {

void* real_mmap(void*, std::size_t, int, int, int, off_t) asm("__real_mmap");
void* real_sbrk(std::intptr_t) asm("__real_sbrk");

namespace {

void* allocated(void* memory, std::size_t bytes) {
  if (memory == nullptr) {
    return nullptr;
  }
  clear_shadow(address_of(memory), malloc_usable_size(memory));
  if (Profile* profile = counted_profile()) {
    profile->add(hotloop_site, kAllocations);
    profile->add(hotloop_site, kAllocatedBytes, bytes);
  }
  return memory;
}

}  // namespace

extern "C" {

void* malloc(std::size_t bytes) {
  return allocated(untracked(emscripten_builtin_malloc, bytes), bytes);
}

void* calloc(std::size_t count, std::size_t bytes) {
  return allocated(untracked(emscripten_builtin_calloc, count, bytes), count * bytes);
}

void* realloc(void* memory, std::size_t bytes) {
  return allocated(untracked(emscripten_builtin_realloc, memory, bytes), bytes);
}

void* memalign(std::size_t alignment, std::size_t bytes) {
  return allocated(untracked(emscripten_builtin_memalign, alignment, bytes), bytes);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t bytes) {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) {
    return EINVAL;
  }
  void* memory = memalign(alignment, bytes);
  if (memory == nullptr) {
    return ENOMEM;
  }
  *result = memory;
  return 0;
}

void free(void* memory) {
  if (memory != nullptr && this_thread != nullptr && this_thread->freeing == memory) {
    this_thread->freeing = nullptr;
    check_access(hotloop_site, address_of(memory), malloc_usable_size(memory), AccessKind::kFree);
  }
  untracked(emscripten_builtin_free, memory);
}

// The models call sbrk directly, alongside the allocator. Emscripten fails a call that finds that
// another thread has just grown the memory, so calls are serialised and a failed one is repeated.
void* __wrap_sbrk(std::intptr_t bytes) {
  static constinit SpinLock growing;
  const std::lock_guard lock(growing);
  void* memory = real_sbrk(bytes);
  return memory == reinterpret_cast<void*>(-1) ? real_sbrk(bytes) : memory;
}

void* __wrap_mmap(void* at, std::size_t bytes, int protection, int flags, int file, off_t offset) {
  void* memory = untracked(real_mmap, at, bytes, protection, flags, file, offset);
  if (memory != MAP_FAILED) {
    clear_shadow(address_of(memory), bytes);
  }
  return memory;
}

}  // extern "C"

}  // namespace hotloop::explain
