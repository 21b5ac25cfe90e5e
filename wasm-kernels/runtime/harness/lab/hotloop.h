// What labs need beyond Google Benchmark: inputs that are the same on every platform, a cache for
// large ones, and ways to report the answer and the latencies. It uses only Google Benchmark's
// public API, so a lab also builds against the real library.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace hotloop {

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): every input bit reaches every output
// bit.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// The standard distributions and std::shuffle give different numbers in each standard library,
// which would give a lab a different answer in each.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed = 1) : position_(seed) {}

  constexpr std::uint64_t next() { return mix(position_ += 0x9e3779b97f4a7c15); }

  // From 0 to limit - 1.
  constexpr std::uint32_t below(std::uint32_t limit) {
    return static_cast<std::uint32_t>(((next() >> 32) * limit) >> 32);
  }

  constexpr bool chance(std::int64_t percent) { return below(100) < percent; }

  template <class Range>
  void shuffle(Range& range) {
    for (auto left = static_cast<std::uint32_t>(std::size(range)); left > 1; --left) {
      using std::swap;
      swap(range[left - 1], range[below(left)]);
    }
  }

 private:
  std::uint64_t position_;
};

namespace detail {

// One input in the cache. The entries form a linked list: a lab has few, and compiling a std::map
// would take longer than compiling the lab.
template <class Input, std::size_t kCount>
struct Cached {
  void (*make)();
  std::int64_t arguments[kCount];
  std::shared_ptr<const Input> input;
  Cached* next;
};

}  // namespace detail

// Returns make(swept, rest...), and builds it only once for each set of arguments, which are
// integers or enumerations. A benchmark function is called again for every sample, so without this
// its set-up would be too. When `swept` changes, the sweep has moved on, and the cache drops all
// that `make` built before.
template <class Input, class Swept, class... Rest>
std::shared_ptr<const Input> cached(Input (*make)(Swept, Rest...), std::decay_t<Swept> swept,
                                    std::decay_t<Rest>... rest) {
  static_assert(!std::is_floating_point_v<Swept> && (!std::is_floating_point_v<Rest> && ...),
                "hotloop::cached takes integers and enumerations");
  using Entry = detail::Cached<Input, 1 + sizeof...(Rest)>;
  static std::mutex mutex;
  static Entry* first = nullptr;

  const std::lock_guard<std::mutex> lock(mutex);
  Entry wanted{reinterpret_cast<void (*)()>(make),
               {static_cast<std::int64_t>(swept), static_cast<std::int64_t>(rest)...},
               nullptr,
               nullptr};
  for (Entry** link = &first; *link != nullptr;) {
    Entry* entry = *link;
    if (entry->make == wanted.make && entry->arguments[0] != wanted.arguments[0]) {
      *link = entry->next;
      delete entry;
    } else if (entry->make == wanted.make &&
               std::memcmp(entry->arguments, wanted.arguments, sizeof wanted.arguments) == 0) {
      return entry->input;
    } else {
      link = &entry->next;
    }
  }
  wanted.input.reset(new Input(make(swept, rest...)));
  wanted.next = first;
  first = new Entry(wanted);
  return wanted.input;
}

// Reports a result, after the timed loop, so that the host can see whether the variants agree.
// `value` is a number or a range of them. Integers are hashed, in order, to 32 bits. Floating-point
// numbers are added up instead, so that a lab's manifest can allow a tolerance.
//
// Counters add up over threads: call this on every thread with that thread's own result, or on one
// thread with the whole result.
template <class Value>
void check(benchmark::State& state, const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    state.counters["check"].value += static_cast<double>(value);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    double& counter = state.counters["check"].value;
    const auto before = static_cast<std::uint64_t>(static_cast<std::int64_t>(counter));
    counter = static_cast<double>(mix(mix(before + 1) + static_cast<std::uint64_t>(value)) >> 32);
  } else if constexpr (std::is_integral_v<std::decay_t<decltype(*std::begin(value))>>) {
    std::uint64_t hash = 0;
    for (const auto element : value) {
      hash = mix(hash + 1) + static_cast<std::uint64_t>(element);
    }
    check(state, hash);
  } else {
    for (const auto& element : value) {
      check(state, element);
    }
  }
}

// Collects how long each operation took, and reports the percentiles as counters, from p50_ns to
// p100_ns, the worst. A browser's clock ticks every 5 to 20 microseconds, so an operation must take
// several times that. Counters add up over threads: report from one thread only.
class Latencies {
 public:
  template <class Operation>
  void time(Operation&& operation) {
    const auto start = std::chrono::steady_clock::now();
    operation();
    add(std::chrono::steady_clock::now() - start);
  }

  void add(std::chrono::nanoseconds latency) { all_.push_back(latency.count()); }

  // A percentile is left out unless there are enough operations for one to lie beyond it.
  void report(benchmark::State& state) {
    constexpr std::pair<const char*, std::size_t> kOneIn[] = {
        {"p50_ns", 2}, {"p90_ns", 10}, {"p95_ns", 20}, {"p99_ns", 100}, {"p99.9_ns", 1000}};
    if (all_.empty()) {
      return;
    }
    std::sort(all_.begin(), all_.end());
    for (const auto& [name, one_in] : kOneIn) {
      if (all_.size() >= one_in) {
        state.counters[name] = static_cast<double>(all_[all_.size() - 1 - all_.size() / one_in]);
      }
    }
    state.counters["p100_ns"] = static_cast<double>(all_.back());
  }

 private:
  std::vector<std::int64_t> all_;
};

// The most threads that a sweep in the course uses.
inline constexpr int kMaxThreads = 32;

// How many threads this machine says it can run at once, from 2 to kMaxThreads.
inline int cores() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 2, kMaxThreads);
}

}  // namespace hotloop
