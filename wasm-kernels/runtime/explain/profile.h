// What is counted for each line and function, and one thread's models.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "caches.h"
#include "predictor.h"
#include "support.h"

namespace hotloop::explain {

// engine/explain/metrics.ts has the same list.
enum Metric {
  kOperations,
  kL1Misses,
  kL2Misses,
  kL3Misses,
  kPrefetchableMisses,
  kBranches,
  kBranchMisses,
  kFalseSharing,
  kTrueSharing,
  kAllocations,
  kAllocatedBytes,
  kMetrics
};

using Counts = std::array<double, kMetrics>;

inline void add_to(std::span<Counts> rows, Site site, Metric metric, double count) {
  rows[line_of(site)][metric] += count;
  rows[function_of(site)][metric] += count;
}

// The settings that the host sends before main starts.
struct Settings {
  // How many lines and functions there are to count for, or 0 to look only for races.
  std::uint32_t rows = 0;
  // A thread that has done this many operations in one call ends the counting.
  std::uint32_t budget = 0;
  std::uint32_t line_shift = 0;
  std::array<CacheShape, 3> caches;
};

inline constinit Settings settings;

class Profile {
 public:
  static Profile* make() {
    Profile* profile = reserve<Profile>(1);
    profile->rows_ = {reserve<Counts>(settings.rows), settings.rows};
    for (std::size_t level = 0; level < settings.caches.size(); ++level) {
      profile->caches_[level].build(settings.caches[level]);
    }
    return profile;
  }

  void add(Site site, Metric metric, double count = 1) { add_to(rows_, site, metric, count); }

  // Returns whether the budget allows more.
  bool execute(Site site, std::uint32_t operations) {
    add(site, kOperations, operations);
    spent_ += operations;
    return spent_ < settings.budget;
  }

  void branch(Site site, std::uint32_t branch, std::uint32_t outcome) {
    add(site, kBranches);
    if (predictor_.mispredicts(branch ^ (function_of(site) << 16), outcome)) {
      add(site, kBranchMisses);
    }
  }

  void use_line(Site site, std::uint32_t line) {
    if (caches_[0].hits(line)) {
      return;
    }
    add(site, kL1Misses);
    if (prefetcher_.predicts(line << settings.line_shift)) {
      add(site, kPrefetchableMisses);
    }
    if (caches_[1].exists() && !caches_[1].hits(line)) {
      add(site, kL2Misses);
      if (caches_[2].exists() && !caches_[2].hits(line)) {
        add(site, kL3Misses);
      }
    }
  }

  std::span<const Counts> rows() const { return rows_; }

  void clear_counts() {
    std::ranges::fill(rows_, Counts{});
    spent_ = 0;
  }

  void reset_models() {
    std::ranges::for_each(caches_, &Cache::clear);
    std::memset(&predictor_, 0, sizeof predictor_);
  }

 private:
  std::span<Counts> rows_;
  std::uint32_t spent_;
  std::array<Cache, 3> caches_;
  Prefetcher prefetcher_;
  Predictor predictor_;
};

}  // namespace hotloop::explain
