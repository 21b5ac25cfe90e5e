// region: Set-up: my_share()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <thread>

// 1 KiB. A loop of fixed length is one that every compiler will
// vectorise, so that the stores are the only limit.
struct alignas(128) Block {
  std::uint64_t words[128];
};

// Keeps one thread's prefetching out of the next thread's share.
constexpr std::size_t kGap = 8;

// Zeroed, so that every page has been touched before the timing.
std::unique_ptr<Block[]> make_array(std::size_t blocks) {
  return std::make_unique<Block[]>(blocks +
                                   kGap * hotloop::kMaxThreads);
}

std::span<Block> my_share(const benchmark::State& state) {
  const std::size_t blocks = state.range(0) / sizeof(Block);
  const std::size_t each = blocks / state.threads();
  Block* const array = hotloop::cached(make_array, blocks)->get();
  return {array + (each + kGap) * state.thread_index(), each};
}
// endregion

void fill(std::span<Block> blocks, std::uint64_t value) {
  for (Block& block : blocks) {
#pragma GCC unroll 8
    for (std::uint64_t& word : block.words) {
      word = value;
    }
  }
}

// Every thread runs this, on its own equal share of the array.
void time_fill(benchmark::State& state) {
  const std::span<Block> mine = my_share(state);
  std::uint64_t value = 0;
  for (auto _ : state) {
    fill(mine, ++value);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * mine.size_bytes());
  hotloop::check(state, mine.back().words);
}

BENCHMARK(time_fill)
    ->Name("fill")
    ->Arg(32 << 10)   // 32 KiB
    ->Arg(8 << 20)    // 8 MiB
    ->Arg(192 << 20)  // 192 MiB
    ->ThreadRange(1, hotloop::cores())
    ->UseRealTime();
