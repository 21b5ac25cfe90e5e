// The harness's connection to its host, which is the TypeScript in engine/ that started the
// program. native/ and wasm/ each implement it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "registry.h"

namespace hotloop::harness {

// Sends one JSON message. Safe on any thread.
void send(std::string_view message);

// Sends one frame, which frame.h describes.
void send_frame(std::span<const std::byte> frame);

// Sets the buffer for frames from the host. Only a challenge's programs receive frames.
void set_inbox(std::span<std::byte> inbox);

// Waits for the host's next command. Returns "frame" if a frame has arrived in the inbox, and an
// empty string if the host has gone.
std::string receive();

// Measures the points, on the host's commands or, in a standalone native program, unprompted.
void run_points(const Selection& selection);

// False in a standalone native program.
bool has_host();

// The most threads that the target lets a program have at once, counting main's.
int thread_limit();

// Called after each sample, to catch damage that the target does not trap by itself.
void check_memory();

// Ends the run with an error of one of the host's kinds, such as "crash" or "input".
[[noreturn]] void fail(std::string_view kind, std::string_view message, std::string_view file = {},
                       int line = 0);

// Ends the run, describing the exception that is being handled.
[[noreturn]] void fail_on_current_exception();

}  // namespace hotloop::harness
