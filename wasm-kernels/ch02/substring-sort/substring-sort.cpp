// region: Set-up: a long text that is nearly all one letter
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

// The text ends in a character that occurs nowhere else, so any two
// suffixes differ before the shorter one runs out.
std::string make_text(int one_in) {
  hotloop::Random random;
  std::string text(1 << 17, 'a');
  for (char& letter : text) {
    if (random.below(one_in) == 0) {
      letter = static_cast<char>('b' + random.below(25));
    }
  }
  text.back() = '$';
  return text;
}
// endregion

constexpr int kOneIn = 512;  // How rare the other letters are.

// Each says whether the suffix at a sorts before the one at b. They
// are kept out of line, as if they were in another source file.
[[gnu::noinline]]
bool checked(const char* a, const char* b, unsigned length) {
  for (unsigned i = 0; i < length; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
  return false;
}

[[gnu::noinline]]
bool unchecked(const char* a, const char* b, unsigned) {
  for (unsigned i = 0;; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
}

[[gnu::noinline]]
bool unchecked_int(const char* a, const char* b, unsigned) {
  for (int i = 0;; ++i) {
    if (a[i] != b[i]) {
      return a[i] < b[i];
    }
  }
}

// region: Timing: sort 1,024 suffixes with each comparison
template <auto before>
void time_sort(benchmark::State& state) {
  const auto text = hotloop::cached(make_text, kOneIn);
  const char* const letters = text->data();
  const unsigned size = text->size();
  std::vector<unsigned> starts(1024);
  for (auto _ : state) {
    for (unsigned i = 0; i < starts.size(); ++i) {
      starts[i] = i * (size / starts.size());
    }
    std::sort(starts.begin(), starts.end(),
              [=](unsigned a, unsigned b) {
                // A suffix never differs from itself.
                return a != b && before(letters + a, letters + b,
                                        size - std::max(a, b));
              });
    benchmark::DoNotOptimize(starts);
  }
  hotloop::check(state, starts);
}

BENCHMARK(time_sort<checked>)->Name("checked");
BENCHMARK(time_sort<unchecked>)->Name("unchecked");
BENCHMARK(time_sort<unchecked_int>)->Name("unchecked_int");
// endregion
