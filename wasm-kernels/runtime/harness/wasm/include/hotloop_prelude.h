// Precompiled, and put before every file that is built for WebAssembly. Parsing these headers takes
// Clang many times longer than compiling a lab does.
#pragma once

#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_int64.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace hotloop::detail {

// Never called. Naming these templates puts their instantiations into the precompiled header.
template <class Element>
void instantiate_for() {
  std::vector<Element> values(1, Element{});
  std::vector<Element> copy(values.begin(), values.end());
  values.reserve(1);
  values.resize(1);
  values.push_back(copy.front());
  copy = std::vector<Element>(1);
  for (const Element& value : std::as_const(values)) {
    benchmark::DoNotOptimize(value);
  }
}

inline void instantiate_usual_templates(benchmark::State& state) {
  instantiate_for<int>();
  instantiate_for<std::uint32_t>();
  instantiate_for<std::uint64_t>();
  instantiate_for<double>();

  std::atomic<int> flag{0};
  std::atomic<std::uint64_t> count{0};
  count = ++flag + ++count;
  check(state, count.load());

  std::mutex mutex;
  const std::lock_guard guard(mutex);
  const std::unique_lock lock(mutex, std::defer_lock);
}

}  // namespace hotloop::detail
