// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
// endregion

struct Narrow {  // 8 bytes
  std::uint64_t next;
  std::uint64_t digest() const { return next; }
};

struct alignas(32) Wide {  // 32 bytes
  std::uint64_t next, a, b, c;
  std::uint64_t digest() const { return next ^ a ^ b ^ c; }
};

template <class Entry>
std::uint64_t in_order(std::span<const Entry> table) {
  std::uint64_t sum = 0;
  for (const Entry& entry : table) {
    sum += entry.digest();
  }
  return sum;
}

// The links lead through the whole table, in a random order.
template <class Entry>
std::uint64_t at_random(std::span<const Entry> table, int reads,
                        const Entry*& entry) {
  std::uint64_t sum = 0;
  for (int i = 0; i < reads; ++i) {
    sum += entry->digest();
    entry = &table[entry->next];
  }
  return sum;
}

// region: Timing: tables of 16 KiB to 64 MiB
void fill(Narrow&) {}

// These values give both kinds of table the same grand total.
void fill(Wide& entry) {
  entry.a = entry.b = entry.c = entry.next ^ (16 * entry.next + 6);
}

template <class Entry>
std::vector<Entry> make_table(std::int64_t bytes) {
  const auto count =
      static_cast<std::uint32_t>(bytes / sizeof(Entry));
  std::vector<Entry> table(count);
  // Sattolo's shuffle, which joins all of the entries in one circle.
  hotloop::Random random;
  for (std::uint32_t i = 1; i < count; ++i) {
    table[i].next = std::exchange(table[random.below(i)].next, i);
  }
  for (Entry& entry : table) {
    fill(entry);
  }
  return table;
}

// A whole pass over the largest table would be slow, so an iteration
// reads a part, and the next goes on from there. The check is a whole
// pass over a small table.
constexpr int kReads = 4096;
constexpr int kCheckedBytes = 4096;

template <class Entry>
void time_in_order(benchmark::State& state) {
  const auto table =
      hotloop::cached(make_table<Entry>, state.range(0));
  const auto reads = std::min<std::size_t>(table->size(), kReads);
  static std::size_t parts = 0;
  for (auto _ : state) {
    const std::size_t first = parts++ * reads % table->size();
    benchmark::DoNotOptimize(
        in_order(std::span(*table).subspan(first, reads)));
  }
  state.SetItemsProcessed(state.iterations() * reads);
  const auto few = make_table<Entry>(kCheckedBytes);
  hotloop::check(state, in_order(std::span(few)));
}

template <class Entry>
void time_at_random(benchmark::State& state) {
  const auto table =
      hotloop::cached(make_table<Entry>, state.range(0));
  static std::size_t position = 0;
  const Entry* entry = &(*table)[position % table->size()];
  for (auto _ : state) {
    benchmark::DoNotOptimize(
        at_random(std::span(*table), kReads, entry));
  }
  position = entry - table->data();
  state.SetItemsProcessed(state.iterations() * kReads);
  const auto few = make_table<Entry>(kCheckedBytes);
  const auto all = static_cast<int>(few.size());
  entry = few.data();
  hotloop::check(state, at_random(std::span(few), all, entry));
}

void sizes(benchmark::Benchmark* sweep) {
  for (const int kib : {16, 256, 4 << 10, 64 << 10}) {
    sweep->Arg(kib << 10);
  }
}

BENCHMARK(time_at_random<Narrow>)->Name("random_8")->Apply(sizes);
BENCHMARK(time_at_random<Wide>)->Name("random_32")->Apply(sizes);
BENCHMARK(time_in_order<Narrow>)->Name("in_order_8")->Apply(sizes);
BENCHMARK(time_in_order<Wide>)->Name("in_order_32")->Apply(sizes);
// endregion
