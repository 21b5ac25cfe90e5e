// region: Set-up: nodes are numbers, and Top names the first
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

using enum std::memory_order;

constexpr std::uint32_t kNodes = 8;
constexpr std::uint32_t kNone = kNodes;

struct alignas(8) Top {
  std::uint32_t node;
  std::uint32_t version;
};
static_assert(std::atomic<Top>::is_always_lock_free);
// endregion

// Wrong on purpose: it leaves the CAS only the node to compare.
Top bare(Top, std::uint32_t node) {
  return {node, 0};
}
Top versioned(Top old, std::uint32_t node) {
  return {node, old.version + 1};
}

template <Top (*kAfter)(Top, std::uint32_t)>
class FreeList {
 public:
  // `pause` stands for whatever may delay a thread at that point.
  std::uint32_t pop(auto pause) {
    Top seen = top_.load(acquire);
    while (seen.node != kNone) {
      const Top wanted = kAfter(seen, next_[seen.node].load(relaxed));
      pause();
      if (top_.compare_exchange_weak(seen, wanted, acquire)) {
        break;
      }
    }
    return seen.node;
  }
  // region: push(), and the data
  std::uint32_t pop() {
    return pop([] {});
  }

  void push(std::uint32_t node) {
    Top seen = top_.load(relaxed);
    do {
      next_[node].store(seen.node, relaxed);
    } while (!top_.compare_exchange_weak(seen, kAfter(seen, node),
                                         release));
  }

 private:
  std::atomic<Top> top_{Top{kNone, 0}};
  // Atomic, since a pop may read the link of a node that has gone.
  std::array<std::atomic<std::uint32_t>, kNodes> next_{};
  // endregion
};

// region: Timing: one thread plays both parts, so every run is alike
constexpr int kTrials = 1000;
using Nodes = std::vector<std::uint32_t>;

// B's turn: it takes a node, or gives back any one that it holds.
void take_or_give(auto& list, Nodes& held, hotloop::Random& random) {
  if (held.empty() || (held.size() < kNodes && random.chance(50))) {
    held.push_back(list.pop());
  } else {
    std::swap(held[random.below(held.size())], held.back());
    list.push(held.back());
    held.pop_back();
  }
}

// Whether each node is either held or in the list, exactly once.
bool is_whole(auto& list, Nodes& held) {
  while (held.size() <= kNodes) {
    held.push_back(list.pop());
  }
  std::ranges::sort(held);
  return held.back() == kNone &&
         std::ranges::adjacent_find(held) == held.end();
}

template <class List>
void time_pauses(benchmark::State& state) {
  std::uint64_t hash = 0;
  int broken = 0;
  Nodes held;
  for (auto _ : state) {
    hotloop::Random random;
    broken = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      List list;
      for (std::uint32_t node = 0; node < kNodes; ++node) {
        list.push(node);
      }
      held.clear();
      auto turns = state.range(0);
      const std::uint32_t node_of_a = list.pop([&] {
        for (; turns > 0; --turns) {
          take_or_give(list, held, random);
        }
      });
      if (node_of_a != kNone) {
        held.push_back(node_of_a);
      }
      hash = hash * 31 + node_of_a;
      broken += !is_whole(list, held);
    }
  }
  state.SetItemsProcessed(state.iterations() * kTrials);
  state.counters["broken_percent"] = 100.0 * broken / kTrials;
  // A gets the right node either way. The damage is to the list.
  hotloop::check(state, hash);
}

void sweep(benchmark::Benchmark* variant) {
  variant->Arg(1)->Arg(2)->Arg(3)->Arg(4)->Arg(8)->Arg(16);
}

BENCHMARK(time_pauses<FreeList<bare>>)->Name("bare")->Apply(sweep);
BENCHMARK(time_pauses<FreeList<versioned>>)
    ->Name("versioned")
    ->Apply(sweep);
// endregion
