// Natively, the host is the parent process, on a socket whose descriptor HOTLOOP_CHANNEL names.
#include "../src/host.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "../src/serve.h"
#include "alone.h"

namespace hotloop::harness {
namespace {

constexpr int kNoHost = -1;

int channel() {
  static const char* const descriptor = std::getenv("HOTLOOP_CHANNEL");
  return descriptor == nullptr ? kNoHost : std::atoi(descriptor);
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

void conduct(const std::vector<Point>& points) {
  if (channel() == kNoHost) {
    run_alone(points);
  } else {
    serve(points);
  }
}

void fail_if_alone(std::string_view message) {
  if (channel() == kNoHost) {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(message.size()), message.data());
    std::_Exit(1);
  }
}

// The operating system guards the null page and the ends of stacks.
void check_memory() {}

}  // namespace hotloop::harness
