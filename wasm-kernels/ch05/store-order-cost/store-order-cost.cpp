// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstdint>

constexpr std::uint32_t kMessages = 1024;
// endregion

struct Channel {
  std::array<std::uint32_t, kMessages> slots;
  std::atomic<std::uint32_t> ready;  // How many slots are filled.
};

// The writer's half of a hand-off: fill a slot, then announce it.
template <std::memory_order kOrder>
void publish_all(Channel& channel, std::uint32_t first) {
  for (std::uint32_t i = 0; i < kMessages; ++i) {
    channel.slots[i] = first + i;
    channel.ready.store(i + 1, kOrder);
  }
}

// There is no reader, so this times nothing but the writer's stores.
template <std::memory_order kOrder>
void time_publishing(benchmark::State& state) {
  static Channel channel;
  std::uint32_t first = 0;
  for (auto _ : state) {
    publish_all<kOrder>(channel, ++first);
    benchmark::DoNotOptimize(channel);
  }
  state.SetItemsProcessed(state.iterations() * kMessages);
  hotloop::check(state, channel.slots);
}

BENCHMARK(time_publishing<std::memory_order_seq_cst>)
    ->Name("seq_cst");
BENCHMARK(time_publishing<std::memory_order_release>)
    ->Name("release");
