// WebAssembly traps on very little. These guards turn what it lets pass into clear failures, and
// add no instruction to the code that is being timed.
#include <emscripten.h>
#include <emscripten/stack.h>
#include <pthread.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "../src/host.h"
#include "guards.h"

namespace hotloop::harness {
namespace {

// The linker puts nothing below this address, so only a null pointer writes there.
constexpr std::uintptr_t kNullPageBytes = 1024;

// The deepest part of every stack is a canary: a pattern that an overflow is likely to disturb.
constexpr std::uintptr_t kCanaryBytes = 64 * 1024;
constexpr std::uint64_t kCanaryPattern = 0xfe4cefe4cefe4cefULL;

std::uint64_t* words_at(std::uintptr_t address) {
  asm("" : "+r"(address));  // Stops the optimiser from assuming that address 0 is never read.
  return reinterpret_cast<std::uint64_t*>(address);
}

bool filled_with(std::uintptr_t address, std::uintptr_t bytes, std::uint64_t pattern) {
  const std::uint64_t* words = words_at(address);
  std::uint64_t difference = 0;
  for (std::uintptr_t i = 0; i < bytes / sizeof *words; ++i) {
    difference |= words[i] ^ pattern;
  }
  return difference == 0;
}

// The answer is not cached, because an overflow overwrites the thread's own variables first.
bool has_canary() {
  return emscripten_stack_get_base() - emscripten_stack_get_end() > 4 * kCanaryBytes;
}

// The first stack gets its canary only after the static initialisers, and one of them may call
// exit.
bool is_initialised = false;

bool canary_is_broken() {
  return is_initialised && has_canary() &&
         !filled_with(emscripten_stack_get_end(), kCanaryBytes, kCanaryPattern);
}

void write_canary() {
  if (has_canary()) {
    std::fill_n(words_at(emscripten_stack_get_end()), kCanaryBytes / 8, kCanaryPattern);
  }
}

struct ThreadStart {
  void* (*routine)(void*);
  void* argument;
};

// An exception that left the thread would reach JavaScript without its type or its text.
void* guarded_thread(void* opaque) {
  const ThreadStart start = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(opaque));
  write_canary();
  try {
    void* result = start.routine(start.argument);
    check_memory();
    count_threads(-1);
    return result;
  } catch (...) {
    fail_on_current_exception();
  }
}

}  // namespace

void check_memory() {
  if (canary_is_broken()) {
    trap("stack overflow");
  }
  if (!filled_with(0, kNullPageBytes, 0)) {
    trap("null pointer");
  }
}

}  // namespace hotloop::harness

extern "C" {

// imports.js calls this on a thread that has trapped, whose stack pointer is still where it was.
EMSCRIPTEN_KEEPALIVE bool hotloop_stack_overflowed() {
  const std::uintptr_t pointer = emscripten_stack_get_current();
  return pointer < emscripten_stack_get_end() || pointer > emscripten_stack_get_base() ||
         hotloop::harness::canary_is_broken();
}

void __wasm_call_ctors();

// The host calls this in place of __wasm_call_ctors, which runs the static initialisers.
EMSCRIPTEN_KEEPALIVE void hotloop_initialise() {
  try {
    __wasm_call_ctors();
  } catch (...) {
    hotloop::harness::fail_on_current_exception();
  }
  hotloop::harness::write_canary();
  hotloop::harness::is_initialised = true;
}

// The linker's --wrap option sends calls here, the one that starts main's thread included.
int __real_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
[[noreturn]] void __real_exit(int status);

int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                          void* (*routine)(void*), void* argument) {
  using namespace hotloop::harness;
  auto* start = new (std::nothrow) ThreadStart{routine, argument};
  if (start == nullptr) {
    return EAGAIN;
  }
  count_threads(+1);
  const int error = __real_pthread_create(thread, attributes, guarded_thread, start);
  if (error != 0) {
    count_threads(-1);
    delete start;
  }
  return error;
}

void __wrap_exit(int status) {
  hotloop::harness::check_memory();
  __real_exit(status);
}

void __assert_fail(const char* condition, const char* file, int line, const char*) {
  hotloop::harness::fail("crash", std::string("Assertion failed: ") + condition, file, line);
}

}  // extern "C"
