#include <hotloop_challenge.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "task.h"
#include "trades.h"

using namespace std::chrono_literals;

// Relaxed, so that watching a channel adds no order that the channel
// itself lacks.
struct alignas(128) Progress {
  std::atomic<std::uint32_t> count{0};
  void set(std::uint32_t value) {
    count.store(value, std::memory_order_relaxed);
  }
  std::uint32_t get() const {
    return count.load(std::memory_order_relaxed);
  }

  bool reaches(std::uint32_t value,
               std::chrono::milliseconds patience) const {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (get() < value &&
           std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(100us);
    }
    return get() >= value;
  }
};

void hotloop::solve(const Fields& input, Output& output) {
  const auto seed = input.value<std::uint64_t>("seed");
  const auto count = input.value<std::uint32_t>("trades");
  const auto flush_every = input.value<std::uint32_t>("flush_every");
  const bool sender_waits = input.text("then") == kSenderWaits;
  const bool receiver_is_late = input.text("then") == kReceiverIsLate;
  const bool is_watched = sender_waits || receiver_is_late;

  const std::unique_ptr<Channel> channel = make_channel();
  Progress sent;
  Progress received;
  bool held_back = false;

  std::thread sender([&, seed, count, flush_every] {
    for (std::uint32_t i = 1, until_flush = flush_every; i <= count;
         ++i) {
      channel->send(trade_number(i, seed));
      if (is_watched) {
        sent.set(i);
      }
      if (--until_flush == 0) {
        until_flush = flush_every;
        channel->flush();
        held_back =
            held_back || (sender_waits && !received.reaches(i, 2s));
      }
    }
    channel->close();
  });

  std::uint32_t arrived = 0;
  std::uint64_t digest = 0;
  bool overfull = false;
  // It stalls a few times, since a receiver may hold trades of its
  // own too.
  const auto stall = [&] {
    if (receiver_is_late && arrived % (kCapacity / 2) <= 1 &&
        arrived <= kCapacity + 1) {
      sent.reaches(1, 2s);
      overfull =
          overfull || sent.reaches(arrived + kCapacity + 1, 20ms);
    }
  };
  stall();
  for (Trade trade; channel->receive(trade);) {
    digest = digest_with(digest, trade);
    ++arrived;
    if (is_watched) {
      received.set(arrived);
      stall();
    }
  }
  sender.join();

  output.set("received", arrived).set("digest", digest);
  if (held_back) {
    output.fail(
        "A trade had still not arrived two seconds after flush().");
  } else if (overfull) {
    output.fail(
        "The channel held more than kCapacity trades at once.");
  }
}
