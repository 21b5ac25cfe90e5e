// The harness's line to its host. native/ and wasm/ each implement it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalogue.h"

namespace hotloop::harness {

// Sends one JSON message. Safe on any thread.
void send(std::string_view message);

// Sends one frame, which frame.h describes.
void send_frame(std::span<const std::byte> frame);

// Says where a frame from the host is to go. Only a challenge's programs take any.
void set_inbox(std::span<std::byte> inbox);

// Waits for the host's next command. It is "frame" if one has come, and empty if the host has gone.
std::string receive();

// Has the points measured: by the host or, in a native program that has none, by the harness.
void conduct(const std::vector<Point>& points);

// Where there is no host to tell of a failure, prints it and exits. Otherwise it does nothing.
void fail_if_alone(std::string_view message);

// Called after each sample, to catch damage that the target does not trap by itself.
void check_memory();

// Ends the run with an error of one of the host's kinds, such as "crash" or "input".
[[noreturn]] void fail(std::string_view kind, std::string_view message, std::string_view file = {},
                       int line = 0);

// Ends the run, describing the exception that is being handled.
[[noreturn]] void fail_on_current_exception();

}  // namespace hotloop::harness
