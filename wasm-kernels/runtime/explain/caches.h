// One thread's caches, and its prefetcher.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "support.h"

namespace hotloop::explain {

struct CacheShape {
  // A power of two, or 0 if there is no such level.
  std::uint32_t sets = 0;
  std::uint32_t ways = 0;
};

// A set-associative cache that evicts the line least recently used. A line is known by its address
// divided by its size.
class Cache {
 public:
  void build(CacheShape shape) {
    shape_ = shape;
    lines_ = reserve<std::uint32_t>(shape.sets * shape.ways);
  }

  bool exists() const { return shape_.sets > 0; }
  void clear() { std::fill_n(lines_, shape_.sets * shape_.ways, 0); }

  // Looks the line up. On a hit or a miss, the line ends up at the front of its set.
  bool hits(std::uint32_t line) {
    std::uint32_t* set = lines_ + (line & (shape_.sets - 1)) * shape_.ways;
    std::uint32_t carried = line;
    for (std::uint32_t way = 0; way < shape_.ways; ++way) {
      std::swap(carried, set[way]);
      if (carried == line) {
        return true;
      }
    }
    return false;
  }

 private:
  CacheShape shape_;
  std::uint32_t* lines_ = nullptr;
};

// Follows a few streams of misses, each with a steady step of less than a page. It fetches nothing:
// it only says which misses a real prefetcher would have seen coming.
class Prefetcher {
 public:
  bool predicts(Address address) {
    for (std::size_t i = 0; i < streams_.size(); ++i) {
      const auto step = static_cast<std::int32_t>(address - streams_[i].last);
      if (std::abs(step) <= kLongestStep) {
        const bool is_steady = step == streams_[i].step;
        streams_[i] = {address, step};
        return is_steady;
      }
    }
    streams_[oldest_++ % streams_.size()] = {address, 0};
    return false;
  }

 private:
  static constexpr std::int32_t kLongestStep = 2048;

  struct Stream {
    Address last;
    std::int32_t step;
  };

  std::array<Stream, 16> streams_{};
  std::uint32_t oldest_ = 0;
};

}  // namespace hotloop::explain
