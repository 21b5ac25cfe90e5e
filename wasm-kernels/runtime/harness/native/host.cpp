// Natively, the host is the parent process, on a socket whose descriptor HOTLOOP_CHANNEL names.
#include "../src/host.h"

#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "../src/serve.h"
#include "standalone.h"

namespace hotloop::harness {
namespace {

constexpr int kNoHost = -1;

int channel() {
  static const char* const descriptor = std::getenv("HOTLOOP_CHANNEL");
  return descriptor == nullptr ? kNoHost : std::atoi(descriptor);
}

std::span<std::byte> inbox;

void write_all(std::span<const std::byte> bytes) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  while (!bytes.empty()) {
    const ssize_t count = write(channel(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      std::_Exit(2);
    }
    bytes = bytes.subspan(count < 0 ? 0 : count);
  }
}

// Returns false if the host has gone.
bool read_all(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = read(channel(), bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR)) {
      return false;
    }
    bytes = bytes.subspan(count < 0 ? 0 : count);
  }
  return true;
}

// Reads the rest of a frame. `start` has at least 8 bytes, of which bytes 4 to 7 are the length.
bool receive_frame(std::string_view start) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, start.data() + 4, sizeof bytes);
  if (bytes > inbox.size() || bytes < start.size()) {
    return false;
  }
  std::memcpy(inbox.data(), start.data(), start.size());
  return read_all(inbox.subspan(start.size(), bytes - start.size()));
}

}  // namespace

void send(std::string_view message) {
  const std::string line = std::string(message) + "\n";
  write_all(std::as_bytes(std::span(line)));
}

void send_frame(std::span<const std::byte> frame) {
  write_all(frame);
}

void set_inbox(std::span<std::byte> storage) {
  inbox = storage;
}

std::string receive() {
  std::string line;
  while (line.empty() || line.front() == '\0' || line.back() != '\n') {
    char buffer[128];
    const ssize_t count = read(channel(), buffer, sizeof buffer);
    if (count > 0) {
      line.append(buffer, count);
    } else if (count == 0 || errno != EINTR) {
      return {};
    }
    if (line.size() >= 8 && line.front() == '\0') {
      return receive_frame(line) ? "frame" : "";
    }
  }
  return line;
}

void run_points(const Selection& selection) {
  if (has_host()) {
    serve(selection);
  } else {
    run_standalone(selection);
  }
}

bool has_host() {
  return channel() != kNoHost;
}

int thread_limit() {
  return INT_MAX;
}

// The operating system guards the null page and the ends of stacks.
void check_memory() {}

}  // namespace hotloop::harness
