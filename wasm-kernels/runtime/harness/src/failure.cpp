#include <cxxabi.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <thread>
#include <typeinfo>

#include "host.h"
#include "json.h"

namespace hotloop::harness {
namespace {

std::string current_exception_type() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  if (type == nullptr) {
    return "an unknown type";
  }
  const char* readable = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
  return readable != nullptr ? readable : type->name();
}

// This runs before the program's own static initialisers, which can throw too.
__attribute__((constructor(200))) void report_terminations() {
  std::set_terminate(fail_on_current_exception);
}

}  // namespace

void fail(std::string_view kind, std::string_view message, std::string_view file, int line) {
  std::fflush(stdout);
  if (!has_host()) {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(message.size()), message.data());
    std::_Exit(1);
  }
  JsonObject fault;
  fault.add("type", "fault").add("kind", kind).add("message", message);
  if (line > 0) {
    fault.add("file", file).add("line", line);
  }
  send(fault.text());
  // The host ends the program. Exiting here would run destructors under threads that still work.
  for (;;) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

void fail_on_current_exception() {
  if (!std::current_exception()) {
    fail("crash",
         "std::terminate was called. A common cause is a std::thread that was destroyed without "
         "join() or detach().");
  }
  try {
    throw;
  } catch (const std::bad_alloc&) {
    fail("memory", "The program ran out of memory (std::bad_alloc).");
  } catch (const std::exception& error) {
    fail("crash", "Uncaught " + current_exception_type() + ": " + error.what());
  } catch (const char* text) {
    fail("crash", std::string("Uncaught exception: ") + text);
  } catch (...) {
    fail("crash", "Uncaught exception of type " + current_exception_type() + ".");
  }
}

}  // namespace hotloop::harness
