// What /machine/ times. engine/machine/ chooses the samples and reads
// the machine from them.
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>
#include <numeric>
#include <vector>

namespace {

using Word = std::uint32_t;
constexpr std::int64_t kLargestBytes = 256 << 20;

// Page-aligned, and filled: the system backs memory that was never
// written with one page of zeros.
Word* arena(std::size_t bytes) {
  struct alignas(4096) Page {
    Word words[1024];
  };
  static std::vector<Page> pages;
  if (pages.size() * sizeof(Page) < bytes) {
    pages = {};
    pages.resize(bytes > (16 << 20) ? bytes / sizeof(Page)
                                    : (16 << 20) / sizeof(Page));
  }
  return pages.front().words;
}

std::vector<Word> shuffled(std::size_t count) {
  std::vector<Word> order(count);
  std::iota(order.begin(), order.end(), 0);
  hotloop::Random().shuffle(order);
  return order;
}

// The chain that the arena holds now, and how far along it the last
// sample got.
struct {
  void (*link)(Word*, std::int64_t) = nullptr;
  std::int64_t argument = 0;
  Word at = 0;
} chain;

// Each load gives the address of the next, so none can start early.
void follow(benchmark::State& state,
            void (*link)(Word*, std::int64_t), std::size_t bytes) {
  Word* const words = arena(bytes);
  if (chain.link != link || chain.argument != state.range(0)) {
    chain = {link, state.range(0), 0};
    link(words, state.range(0));
    // Twice round settles the caches. A chain that fits in none of
    // them needs no settling.
    for (std::size_t hop = 0;
         hop < (bytes <= (64 << 20) ? bytes / 32 : 0); ++hop) {
      chain.at = words[chain.at];
    }
  }
  Word at = chain.at;
  for (auto _ : state) {
    at = words[at];
  }
  chain.at = at;
  benchmark::DoNotOptimize(at);
}

// One word in every 64 bytes, in an order that no prefetcher can
// guess.
void link_at_random(Word* words, std::int64_t bytes) {
  constexpr Word kStride = 64 / sizeof(Word);
  const std::vector<Word> order = shuffled(bytes / 64);
  for (std::size_t i = 0; i < order.size(); ++i) {
    words[order[i] * kStride] =
        order[(i + 1) % order.size()] * kStride;
  }
}

void latency(benchmark::State& state) {
  follow(state, link_at_random, state.range(0));
}

// Visits two words of each block, `distance` bytes apart. There are
// too many blocks for any L1, so the first word misses, and the
// second misses too only if it is in another line.
constexpr Word kBlockWords = 512 / sizeof(Word);
constexpr Word kBlocks = 2048;

void link_in_pairs(Word* words, std::int64_t distance) {
  hotloop::Random random;
  std::vector<Word> firsts = shuffled(kBlocks);
  for (Word& first : firsts) {
    first = first * kBlockWords + random.below(kBlockWords);
  }
  for (std::size_t i = 0; i < kBlocks; ++i) {
    const Word second =
        firsts[i] ^ static_cast<Word>(distance / sizeof(Word));
    words[firsts[i]] = second;
    words[second] = firsts[(i + 1) % kBlocks];
  }
  chain.at = firsts.front();
}

void pairs(benchmark::State& state) {
  follow(state, link_in_pairs, kBlocks * kBlockWords * sizeof(Word));
}

// Reads the next mebibyte in each iteration, round and round the
// whole arena.
void stream(benchmark::State& state) {
  constexpr std::size_t kChunkWords = (1 << 20) / sizeof(Word);
  static std::size_t next = 0;
  const Word* const words = arena(state.range(0));
  for (auto _ : state) {
    const Word* const chunk =
        words + next++ % (state.range(0) >> 20) * kChunkWords;
    Word sums[16] = {};
    for (std::size_t i = 0; i < kChunkWords; i += 16) {
      for (std::size_t lane = 0; lane < 16; ++lane) {
        sums[lane] += chunk[i + lane];
      }
    }
    benchmark::DoNotOptimize(sums);
  }
}

// Half of the flags are set: at random if the argument is 1, and
// otherwise in long runs.
std::vector<std::uint8_t> make_flags(int is_random) {
  hotloop::Random random;
  std::vector<std::uint8_t> flags(1 << 20);
  for (std::size_t i = 0; i < flags.size(); ++i) {
    flags[i] = is_random ? random.chance(50) : i / 4096 % 2;
  }
  return flags;
}

void branch(benchmark::State& state) {
  const auto flags = hotloop::cached(make_flags, state.range(0));
  const std::uint8_t* const flag = flags->data();
  // A store that may not happen cannot be turned into arithmetic, so
  // the branch stays one.
  static volatile Word taken;
  Word i = 0;
  for (auto _ : state) {
    if (flag[++i % (1 << 20)]) {
      taken = i;
    }
  }
  benchmark::DoNotOptimize(taken);
}

// Two threads take turns to add one, so the line crosses between
// their cores at every turn.
void take_turns(benchmark::State& state) {
  alignas(256) static std::atomic<Word> turn;
  Word mine = state.thread_index();
  turn = 0;
  for (auto _ : state) {
    while (turn.load() != mine) {
    }
    turn.store(mine + 1);
    mine += 2;
  }
}

void two_sizes_to_an_octave(benchmark::Benchmark* sweep) {
  for (std::int64_t bytes = 4 << 10; bytes <= kLargestBytes;
       bytes *= 2) {
    sweep->Arg(bytes);
    if (bytes < (64 << 20)) {
      sweep->Arg(bytes * 3 / 2);
    }
  }
}

}  // namespace

BENCHMARK(latency)->Apply(two_sizes_to_an_octave);
BENCHMARK(pairs)->RangeMultiplier(2)->Range(8, 256);
BENCHMARK(stream)->Arg(kLargestBytes);
BENCHMARK(branch)->Arg(0)->Arg(1);
BENCHMARK(take_turns)->Threads(2);
