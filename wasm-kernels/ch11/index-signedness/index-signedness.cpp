// region: Set-up: 256 different keys that all start alike
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

// They are all of one length, and no two are equal.
std::vector<std::string> make_keys(std::int64_t shared) {
  std::vector<std::string> keys;
  for (int number = 1000; number < 1256; ++number) {
    keys.push_back(std::string(shared - 1, '/') +
                   std::to_string(number));
  }
  hotloop::Random().shuffle(keys);
  return keys;
}
// endregion

// Each says whether a sorts before b. The two must differ somewhere
// in their first `length` letters.
bool by_unsigned(const char* a, const char* b, unsigned) {
  for (unsigned i = 0;; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
}

bool by_int(const char* a, const char* b, unsigned) {
  for (int i = 0;; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
}

bool by_size(const char* a, const char* b, unsigned) {
  for (std::size_t i = 0;; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
}

bool with_bound(const char* a, const char* b, unsigned length) {
  for (unsigned i = 0; i < length; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
  return false;
}

// region: Timing: sort the keys with each comparison
template <auto function>
void time_sort(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  const volatile auto before = function;
  const auto made = hotloop::cached(make_keys, state.range(0));
  const std::vector<std::string>& keys = *made;
  const unsigned length = keys[0].size();
  std::vector<unsigned> order(keys.size());
  for (auto _ : state) {
    for (unsigned i = 0; i < order.size(); ++i) {
      order[i] = i;
    }
    std::sort(order.begin(), order.end(),
              [&](unsigned a, unsigned b) {
                // A key never differs from itself.
                return a != b &&
                       before(keys[a].data(), keys[b].data(), length);
              });
    benchmark::DoNotOptimize(order);
  }
  hotloop::check(state, order);
}

void sweep(benchmark::Benchmark* lab) {
  lab->Arg(4)->Arg(64)->Arg(1024);
}

BENCHMARK(time_sort<by_unsigned>)->Name("unsigned")->Apply(sweep);
BENCHMARK(time_sort<by_int>)->Name("int")->Apply(sweep);
BENCHMARK(time_sort<by_size>)->Name("size_t")->Apply(sweep);
BENCHMARK(time_sort<with_bound>)->Name("bound")->Apply(sweep);
// endregion
