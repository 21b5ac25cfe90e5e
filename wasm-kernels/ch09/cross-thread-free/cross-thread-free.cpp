// region: Set-up: Message
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <thread>

struct Message {
  explicit Message(std::uint32_t number) : id(number) {}

  std::uint32_t id;
  char body[200];  // Left unwritten, so that the allocator shows.
};
// endregion

// The producer fills a slot, and the consumer reads it. Later on,
// the producer comes round to the same slot again.
using Slot = std::unique_ptr<Message>;

struct ConsumerFrees {
  static void produce(Slot& slot, std::uint32_t id) {
    slot = std::make_unique<Message>(id);
  }
  static std::uint32_t consume(Slot& slot) {
    const Slot message = std::move(slot);  // Freed on return.
    return message->id;
  }
};

struct ProducerFrees {
  static void produce(Slot& slot, std::uint32_t id) {
    slot = std::make_unique<Message>(id);  // Frees the old one.
  }
  static std::uint32_t consume(Slot& slot) { return slot->id; }
};

struct NobodyFrees {
  static void produce(Slot& slot, std::uint32_t id) {
    if (!slot) {
      slot = std::make_unique<Message>(id);
    }
    slot->id = id;
  }
  static std::uint32_t consume(Slot& slot) { return slot->id; }
};

// region: Timing: a ring of four batches between two threads
constexpr std::uint32_t kBatch = 256;
constexpr std::uint32_t kBatches = 4;
constexpr std::uint32_t kMessages = kBatch * kBatches;

struct Batch {
  void wait_until(bool wanted) const {
    while (full.load(std::memory_order_acquire) != wanted) {
      std::this_thread::yield();
    }
  }

  alignas(128) std::atomic<bool> full{false};
  alignas(128) std::array<Slot, kBatch> slots;
};

template <class Way>
void time_messages(benchmark::State& state) {
  static std::array<Batch, kBatches> ring;
  const bool produces = state.thread_index() == 0;
  std::uint32_t hash = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    std::uint32_t id = 0;
    hash = 0;
    for (Batch& batch : ring) {
      batch.wait_until(!produces);
      for (Slot& slot : batch.slots) {
        if (produces) {
          Way::produce(slot, ++id);
        } else {
          hash = hash * 31 + Way::consume(slot);
        }
      }
      batch.full.store(produces, std::memory_order_release);
    }
    benchmark::DoNotOptimize(hash);
  }
  // Each message passes through both threads, and counts once.
  counts.report_allocations(state, kMessages / 2);
  state.SetItemsProcessed(state.iterations() * kMessages / 2);
  hotloop::check(state, hash);
}

void pair(benchmark::Benchmark* variant) {
  variant->Threads(2)->UseRealTime();
}

BENCHMARK(time_messages<ConsumerFrees>)
    ->Name("consumer_frees")
    ->Apply(pair);
BENCHMARK(time_messages<ProducerFrees>)
    ->Name("producer_frees")
    ->Apply(pair);
BENCHMARK(time_messages<NobodyFrees>)
    ->Name("nobody_frees")
    ->Apply(pair);
// endregion
