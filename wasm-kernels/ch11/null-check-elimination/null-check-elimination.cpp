// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
// endregion

// Each counts one more hit on a page, and returns the new count.
int test_first(int* hits) {
  if (hits == nullptr) {
    return 0;
  }
  return ++*hits;
}

int use_first(int* hits) {
  const int count = ++*hits;
  if (hits == nullptr) {
    return 0;
  }
  return count;
}

int use_after(int* hits) {
  if (hits != nullptr) {
    ++*hits;
  }
  return *hits;
}

// The linker may replace a weak function, so the compiler must treat
// it like one in another file, whose body it cannot see.
[[gnu::weak]]
void audit() {}

int call_between(int* hits) {
  if (hits != nullptr) {
    ++*hits;
  }
  audit();
  return *hits;
}

// region: Timing: 1,000 hits, through a pointer that is never null
template <auto function>
void time_hits(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  int (*volatile hit)(int*) = function;
  int total = 0;
  for (auto _ : state) {
    int pages[8] = {};
    total = 0;
    for (int i = 0; i < 1000; ++i) {
      total += hit(&pages[i % 8]);
    }
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * 1000);
  hotloop::check(state, total);
}

BENCHMARK(time_hits<test_first>)->Name("test_first");
BENCHMARK(time_hits<use_first>)->Name("use_first");
BENCHMARK(time_hits<use_after>)->Name("use_after");
BENCHMARK(time_hits<call_between>)->Name("call_between");
// endregion
