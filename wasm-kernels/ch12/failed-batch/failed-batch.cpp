// region: Set-up: a journal shows readers only what is committed
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

using Batch = std::span<const std::int32_t>;
constexpr int kBatch = 8;
constexpr int kBatches = 1000;

// It has room for every batch that the lab sends.
struct Journal {
  Batch visible() const { return {rows.data(), committed}; }

  std::vector<std::int32_t> rows =
      std::vector<std::int32_t>(kBatch * kBatches);
  std::size_t committed = 0;
};
// endregion

// Touches the journal only once the whole batch has passed.
bool staged(Journal& journal, Batch batch) {
  std::vector<std::int32_t> passed;
  passed.reserve(batch.size());
  for (const std::int32_t pence : batch) {
    if (pence < 0) {
      return false;
    }
    passed.push_back(pence);
  }
  std::copy(passed.begin(), passed.end(),
            &journal.rows[journal.committed]);
  journal.committed += passed.size();
  return true;
}

// Writes past the mark, and leaves the debris there if it fails.
template <bool kThrows>
bool in_place(Journal& journal, Batch batch) {
  std::size_t end = journal.committed;
  for (const std::int32_t pence : batch) {
    if (pence < 0) {
      if constexpr (kThrows) {
        throw std::invalid_argument("a negative amount");
      }
      return false;
    }
    journal.rows[end++] = pence;
  }
  journal.committed = end;
  return true;
}

// region: Timing: 1,000 batches, of which some have a bad amount
template <auto append>
void time_appends(benchmark::State& state) {
  hotloop::Random random;
  std::vector<std::int32_t> amounts(kBatch * kBatches);
  for (std::int32_t& pence : amounts) {
    pence = random.below(5000);
  }
  for (int batch = 0; batch < kBatches; ++batch) {
    if (batch % 100 < state.range(0)) {
      amounts[batch * kBatch + random.below(kBatch)] = -1;
    }
  }

  Journal journal;
  int refused = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    journal.committed = refused = 0;
    for (int batch = 0; batch < kBatches; ++batch) {
      try {
        refused += !append(
            journal, Batch(amounts).subspan(batch * kBatch, kBatch));
      } catch (const std::invalid_argument&) {
        ++refused;
      }
    }
    benchmark::DoNotOptimize(journal.rows.data());
    benchmark::ClobberMemory();
  }
  counts.report_allocations(state, kBatches);
  state.SetItemsProcessed(state.iterations() * kBatches);
  hotloop::check(state, journal.visible());
  hotloop::check(state, refused);
}

void failures(benchmark::Benchmark* sweep) {
  sweep->Arg(0)->Arg(1)->Arg(10);
}

BENCHMARK(time_appends<staged>)->Name("staged")->Apply(failures);
BENCHMARK(time_appends<in_place<false>>)
    ->Name("in place")
    ->Apply(failures);
BENCHMARK(time_appends<in_place<true>>)
    ->Name("throwing")
    ->Apply(failures);
// endregion
