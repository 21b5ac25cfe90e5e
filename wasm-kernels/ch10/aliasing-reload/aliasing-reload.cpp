// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <vector>
// endregion

using Step = int;

void add_direct(int& left, int& right, const Step& step) {
  left += step;
  right += step;
}

void add_local(int& left, int& right, const Step& step) {
  const Step by = step;
  left += by;
  right += by;
}

// region: Timing: move 1,000 ranges along
struct Range {
  int left;
  int right;
};

template <auto add>
void time_adds(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = add;
  std::vector<Range> ranges(1000);
  const Step step = 3;
  for (auto _ : state) {
    for (Range& range : ranges) {
      range = {10, 20};
      call(range.left, range.right, step);
    }
  }
  state.SetItemsProcessed(state.iterations() * ranges.size());
  hotloop::check(state, ranges.back().left);
  hotloop::check(state, ranges.back().right);
}

BENCHMARK(time_adds<add_direct>)->Name("add_direct");
BENCHMARK(time_adds<add_local>)->Name("add_local");
// endregion
