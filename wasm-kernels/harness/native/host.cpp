// Natively, the host is the parent process, on a socket whose descriptor HOTLOOP_CHANNEL names.
#include "../src/host.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <mutex>

namespace hotloop::harness {
namespace {

int channel() {
  static const char* const descriptor = std::getenv("HOTLOOP_CHANNEL");
  if (descriptor == nullptr) {
    std::fputs("This program takes its orders from Hotloop: use `hotloop run FILE --native`.\n",
               stderr);
    std::_Exit(2);
  }
  return std::atoi(descriptor);
}

}  // namespace

void send(std::string_view message) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const std::string line = std::string(message) + "\n";
  for (std::size_t sent = 0; sent < line.size();) {
    const ssize_t count = write(channel(), line.data() + sent, line.size() - sent);
    if (count < 0 && errno != EINTR) {
      std::_Exit(2);
    }
    sent += count < 0 ? 0 : count;
  }
}

std::string receive() {
  std::string line;
  while (line.empty() || line.back() != '\n') {
    char buffer[128];
    const ssize_t count = read(channel(), buffer, sizeof buffer);
    if (count > 0) {
      line.append(buffer, count);
    } else if (count == 0 || errno != EINTR) {
      return {};
    }
  }
  return line;
}

std::optional<std::int64_t> thread_cpu_ns() {
  timespec time;
  if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0) {
    return std::nullopt;
  }
  return time.tv_sec * std::int64_t{1'000'000'000} + time.tv_nsec;
}

// The operating system guards the null page and the ends of stacks.
void check_memory() {}

}  // namespace hotloop::harness
