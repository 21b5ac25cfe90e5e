#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "registry.h"

namespace hotloop::harness {

// Lists the points to the host, and takes samples on request until the host has enough. Given an
// inbox, it also answers each frame that arrives there with the one that `answer` returns.
void serve(const Selection& selection, std::span<std::byte> inbox = {},
           const std::function<std::span<const std::byte>()>& answer = {});

}  // namespace hotloop::harness
