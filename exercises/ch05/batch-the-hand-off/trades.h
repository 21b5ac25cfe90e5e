// What the driver and the tests share. A solution does not need it.
#pragma once

#include "task.h"

// What a case does besides passing trades along.
constexpr const char* kNothing = "both run freely";
constexpr const char* kSenderWaits =
    "the sender waits after each flush";
constexpr const char* kReceiverIsLate = "the receiver stalls";

inline Trade trade_number(std::uint32_t number, std::uint64_t seed) {
  const std::uint64_t id = (seed + number) * 0x9e3779b97f4a7c15;
  return {id, static_cast<std::uint32_t>(id >> 40), number};
}

// Changes if any part of any trade changes, or their order.
inline std::uint64_t digest_with(std::uint64_t digest,
                                 const Trade& trade) {
  return (digest ^ digest >> 31) * 0xbf58476d1ce4e5b9 +
         (trade.id ^ trade.price) + trade.quantity;
}
