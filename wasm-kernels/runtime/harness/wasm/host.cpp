// In WebAssembly, the host is JavaScript in the runtime's own worker. See imports.js.
#include "../src/host.h"

#include <emscripten/threading.h>

#include <atomic>
#include <cmath>

#include "../src/serve.h"
#include "guards.h"

namespace {

// The host writes a command's text, then its length, and wakes whoever waits on the length.
struct Mailbox {
  std::atomic<std::uint32_t> length;
  char text[124];
  std::byte* inbox;
};

Mailbox mailbox;

}  // namespace

extern "C" void hotloop_send(const char* text, std::size_t length, Mailbox* reply_to);
extern "C" [[noreturn]] void hotloop_trap(const char* reason);

namespace hotloop::harness {

void send(std::string_view message) {
  hotloop_send(message.data(), message.size(), &mailbox);
}

void send_frame(std::span<const std::byte> frame) {
  hotloop_send(reinterpret_cast<const char*>(frame.data()), frame.size(), &mailbox);
}

void set_inbox(std::span<std::byte> inbox) {
  mailbox.inbox = inbox.data();
}

std::string receive() {
  while (mailbox.length == 0) {
    emscripten_futex_wait(&mailbox.length, 0, INFINITY);
  }
  return std::string(mailbox.text, mailbox.length.exchange(0));
}

void trap(const char* reason) {
  hotloop_trap(reason);
}

void run_points(const Selection& selection) {
  serve(selection);
}

bool has_host() {
  return true;
}

// engine/limits.ts has the same figure, and the host enforces it.
int thread_limit() {
  return 64;
}

}  // namespace hotloop::harness
