#pragma once

#include <hotloop.h>

#include <array>
#include <cstdint>

namespace hotloop::explain {

// A small relative of TAGE (Seznec and Michaud, 2006). It predicts a branch's usual outcome, unless
// a confident entry matches the recent history. The longest matching history wins.
class Predictor {
 public:
  // The outcome is 0 or 1 for a condition, the case for a switch, or the target of a call.
  bool mispredicts(std::uint32_t branch, std::uint32_t outcome) {
    const std::uint64_t key = mix(branch);
    Entry& usual = usual_[key % kEntries];
    std::uint32_t predicted = usual.outcome;

    std::array<Entry*, kTables> entries;
    std::array<std::uint16_t, kTables> tags;
    for (int table = 0; table < kTables; ++table) {
      const std::uint64_t hash = mix(key ^ (history_ & kHistoryMasks[table]));
      entries[table] = &by_history_[table][hash % kEntries];
      tags[table] = static_cast<std::uint16_t>(hash >> 48);
      if (entries[table]->tag == tags[table] && entries[table]->confidence > 0) {
        predicted = entries[table]->outcome;
      }
    }

    const bool was_wrong = predicted != outcome;
    usual.learn(outcome);
    for (int table = 0; table < kTables; ++table) {
      if (entries[table]->tag == tags[table]) {
        entries[table]->learn(outcome);
      } else if (was_wrong) {
        entries[table]->weaken_or_replace(tags[table], outcome);
      }
    }
    history_ = outcome < 2 ? history_ << 1 | outcome : history_ << 2 | (mix(outcome) & 3);
    return was_wrong;
  }

 private:
  static constexpr int kTables = 2;
  static constexpr std::uint64_t kHistoryMasks[kTables] = {(1ULL << 10) - 1, (1ULL << 40) - 1};
  static constexpr std::size_t kEntries = 8192;

  struct Entry {
    std::uint32_t outcome;
    std::uint16_t tag;
    std::uint8_t confidence;

    void learn(std::uint32_t actual) {
      if (actual == outcome) {
        confidence += confidence < 3;
      } else {
        weaken_or_replace(tag, actual);
      }
    }

    void weaken_or_replace(std::uint16_t new_tag, std::uint32_t new_outcome) {
      if (confidence > 0) {
        --confidence;
      } else {
        *this = {new_outcome, new_tag, 0};
      }
    }
  };

  std::uint64_t history_;
  Entry usual_[kEntries];
  Entry by_history_[kTables][kEntries];
};

}  // namespace hotloop::explain
