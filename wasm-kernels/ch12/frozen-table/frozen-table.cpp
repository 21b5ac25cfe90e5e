// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

using Names = std::vector<std::string>;
// endregion

// Anybody may rename anything at any time.
struct Shared {
  std::string name(int id) const {
    const std::lock_guard lock(mutex);
    return names[id];
  }

  Names names;
  mutable std::mutex mutex{};
};

// Nothing changes while the orders are being handled.
struct Frozen {
  std::string_view name(int id) const { return names[id]; }

  Names names;
};

// The same promise, with all of the text in one block.
struct Packed {
  std::string_view name(int id) const {
    return {text.data() + starts[id], starts[id + 1] - starts[id]};
  }

  // region: The constructor joins the names, and notes their starts
  Packed(const Names& names) {
    for (const std::string& name : names) {
      text += name;
      starts.push_back(text.size());
    }
  }
  // endregion
  std::string text;
  std::vector<std::uint32_t> starts{0};
};

// region: Timing: read the length and one letter of random names
constexpr int kShortest = 24;

Names make_names(std::int64_t count) {
  hotloop::Random random;
  Names names(count);
  for (std::string& name : names) {
    const int length = kShortest + random.below(6);
    name = std::string(length, char('a' + random.below(26)));
  }
  return names;
}

template <class Table>
Table make_table(std::int64_t count) {
  return Table{make_names(count)};
}

template <class Table>
void time_reads(benchmark::State& state) {
  constexpr int kReads = 10'000;
  const auto table =
      hotloop::cached(make_table<Table>, state.range(0));
  const auto count = static_cast<std::uint32_t>(state.range(0));
  hotloop::Random random;
  std::uint64_t total = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    for (int read = 0; read < kReads; ++read) {
      const auto& name = table->name(random.below(count));
      total += name.size() + name.front();
    }
    benchmark::DoNotOptimize(total);
  }
  counts.report_allocations(state, kReads);
  state.SetItemsProcessed(state.iterations() * kReads);
  hotloop::check(state, total);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(200)->Arg(10'000)->Arg(500'000);
}

BENCHMARK(time_reads<Shared>)->Name("shared")->Apply(sizes);
BENCHMARK(time_reads<Frozen>)->Name("frozen")->Apply(sizes);
BENCHMARK(time_reads<Packed>)->Name("packed")->Apply(sizes);
// endregion
