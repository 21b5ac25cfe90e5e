// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>
// endregion

using Sample = std::uint32_t;
using Queue = std::deque<Sample>;

// "Give me element 0. Now give me element 1."
void by_index(const Queue& queue, Sample* out) {
  const std::size_t count = queue.size();
  for (std::size_t i = 0; i < count; ++i) {
    out[i] = queue[i];
  }
}

// "Give me the next one."
void by_iterator(const Queue& queue, Sample* out) {
  for (const Sample sample : queue) {
    *out++ = sample;
  }
}

// "Copy all of these."
void by_range(const Queue& queue, Sample* out) {
  std::copy(queue.begin(), queue.end(), out);
}

// region: Timing: 1,000 to 1,000,000 samples
Queue make_queue(std::int64_t count) {
  Queue queue(count);
  hotloop::Random random;
  for (Sample& sample : queue) {
    sample = random.below(65'536);
  }
  return queue;
}

template <auto copy_out>
void time_copy(benchmark::State& state) {
  const auto queue = hotloop::cached(make_queue, state.range(0));
  std::vector<Sample> buffer(queue->size());
  for (auto _ : state) {
    benchmark::DoNotOptimize(buffer.data());
    copy_out(*queue, buffer.data());
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, buffer);
}

void sizes(benchmark::Benchmark* sweep) {
  sweep->Arg(1000)->Arg(20'000)->Arg(1'000'000);
}

BENCHMARK(time_copy<by_index>)->Name("index")->Apply(sizes);
BENCHMARK(time_copy<by_iterator>)->Name("iterator")->Apply(sizes);
BENCHMARK(time_copy<by_range>)->Name("range")->Apply(sizes);
// endregion
