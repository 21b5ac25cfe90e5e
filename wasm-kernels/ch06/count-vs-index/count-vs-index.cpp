// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstdint>

constexpr std::uint32_t kEntries = 1024;
// endregion

struct Log {
  std::array<std::uint32_t, kEntries> entries;
  std::atomic<std::uint32_t> size;
};

// Says how many entries there are, and nothing about them.
void as_count(Log& log) {
  log.size.fetch_add(1, std::memory_order_relaxed);
}

// Also tells a reader, who loads it with acquire, that the entries
// below it are ready. That is true only if there is one writer.
void as_index(Log& log) {
  log.size.fetch_add(1, std::memory_order_release);
}

// With one writer, nobody can come between a load and a store.
void as_stored_index(Log& log) {
  const auto size = log.size.load(std::memory_order_relaxed);
  log.size.store(size + 1, std::memory_order_release);
}

template <auto announce>
void fill(Log& log, std::uint32_t first) {
  for (std::uint32_t i = 0; i < kEntries; ++i) {
    log.entries[i] = first + i;
    announce(log);
  }
}

// region: Timing: one writer, and no reader to disturb it
template <auto announce>
void time_filling(benchmark::State& state) {
  alignas(128) static Log log;
  std::uint32_t first = 0;
  for (auto _ : state) {
    log.size = 0;
    fill<announce>(log, ++first);
    benchmark::DoNotOptimize(log);
  }
  state.SetItemsProcessed(state.iterations() * kEntries);
  hotloop::check(state, log.entries);
  hotloop::check(state, log.size.load());
}

BENCHMARK(time_filling<as_count>)->Name("count");
BENCHMARK(time_filling<as_index>)->Name("index");
BENCHMARK(time_filling<as_stored_index>)->Name("stored index");
// endregion
