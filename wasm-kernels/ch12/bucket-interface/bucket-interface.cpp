// region: Set-up: one hash function for both sets
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

using Id = std::uint32_t;

struct Hash {
  std::size_t operator()(Id id) const noexcept {
    return static_cast<std::size_t>(hotloop::mix(id));
  }
};
// endregion

// It has no buckets to show, moves its ids when it grows, and keeps
// the id 0 to mean an empty slot.
class FlatSet {
 public:
  void insert(Id id) {
    if (size_ >= slots_.size() / 2) {
      grow();
    }
    Id& slot = slots_[place_of(id)];
    size_ += slot == 0;
    slot = id;
  }

  bool contains(Id id) const { return slots_[place_of(id)] != 0; }

 private:
  // Start where the hash says, and step on to the id or to a gap.
  std::size_t place_of(Id id) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = Hash{}(id)&mask;
    while (slots_[at] != id && slots_[at] != 0) {
      at = (at + 1) & mask;
    }
    return at;
  }

  // region: grow() moves every id to an array of twice the size
  void grow() {
    const std::vector<Id> old =
        std::exchange(slots_, std::vector<Id>(2 * slots_.size()));
    for (const Id id : old) {
      if (id != 0) {
        slots_[place_of(id)] = id;
      }
    }
  }
  // endregion

  std::vector<Id> slots_ = std::vector<Id>(128);
  std::size_t size_ = 0;
};

using StandardSet = std::unordered_set<Id, Hash>;
constexpr int kKnownPercent = 50;

// region: Timing: insert new ids, look up as many, and destroy
// A different id for each number, and never 0.
Id id_of(std::uint32_t number) {
  return (2 * number + 1) * 2'654'435'761u;
}

template <class Set>
void time_set(benchmark::State& state) {
  const auto count = static_cast<std::uint32_t>(state.range(0));
  hotloop::Random random;
  std::uint64_t known = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    const std::uint32_t first = random.below(1'000'000'000);
    Set seen;
    for (std::uint32_t i = 0; i < count; ++i) {
      seen.insert(id_of(first + i));
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t past =
          !random.chance(kKnownPercent) * count;
      known +=
          seen.contains(id_of(first + past + random.below(count)));
    }
    benchmark::DoNotOptimize(known);
  }
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations() * count);
  hotloop::check(state, known);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(1000)->Arg(8000)->Arg(64'000);
}

BENCHMARK(time_set<StandardSet>)->Name("standard")->Apply(sizes);
BENCHMARK(time_set<FlatSet>)->Name("flat")->Apply(sizes);
// endregion
