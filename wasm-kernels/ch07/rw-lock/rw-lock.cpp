// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <shared_mutex>
#include <vector>

constexpr int kDeepest = 65536;
// endregion

template <class Mutex, template <class> class ReadLock>
class Stack {
 public:
  // region: push() and drop(), which lock everyone else out
  void push(std::uint32_t cost) {
    const std::lock_guard lock(mutex_);
    costs_.push_back(cost);
  }
  // Discards the newest job, if there is one.
  void drop() {
    const std::lock_guard lock(mutex_);
    if (!costs_.empty()) {
      costs_.pop_back();
    }
  }
  // endregion

  // The total cost of the newest `depth` jobs.
  std::uint32_t backlog(std::size_t depth) const {
    const ReadLock<Mutex> lock(mutex_);
    const auto first = costs_.end() - std::min(depth, costs_.size());
    return std::accumulate(first, costs_.end(), std::uint32_t{0});
  }

 private:
  mutable Mutex mutex_;
  std::vector<std::uint32_t> costs_;
};

using OneAtATime = Stack<std::mutex, std::unique_lock>;
using ManyReaders = Stack<std::shared_mutex, std::shared_lock>;

// Both threads do this, over and over.
std::uint32_t visit(auto& stack, std::size_t depth) {
  return stack.backlog(depth);
}

// region: Timing: two threads, from short reads to long ones
template <class AnyStack>
struct Filled : AnyStack {
  Filled() {
    for (int i = 0; i < kDeepest; ++i) {
      this->push(3);
    }
  }
};

template <class AnyStack>
void time_reads(benchmark::State& state) {
  alignas(128) static Filled<AnyStack> stack;
  std::uint64_t sum = 0;
  for (auto _ : state) {
    sum += visit(stack, state.range(0));
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state, sum);
}

void sweep(benchmark::Benchmark* variant) {
  variant->RangeMultiplier(16)->Range(1, kDeepest);
  variant->Threads(2)->UseRealTime();
}

BENCHMARK(time_reads<OneAtATime>)->Name("mutex")->Apply(sweep);
BENCHMARK(time_reads<ManyReaders>)
    ->Name("shared_mutex")
    ->Apply(sweep);
// endregion
