// region: Set-up: the two strings, and random names
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

// As in the last lesson, but cut down to what this lab needs.
class HeapString {
 public:
  void set(const std::string& text) {
    data_.reset(new char[text.size() + 1]);
    std::memcpy(data_.get(), text.c_str(), text.size() + 1);
  }
  const char* c_str() const { return data_.get(); }

 private:
  std::unique_ptr<char[]> data_;
};

class SmallString {
 public:
  SmallString() = default;
  SmallString(const SmallString&) = delete;
  ~SmallString() { release(); }

  void set(const std::string& text) {
    const bool fits = text.size() < sizeof buffer_;
    char* place = fits ? buffer_ : new char[text.size() + 1];
    std::memcpy(place, text.c_str(), text.size() + 1);
    release();
    data_ = place;
  }
  const char* c_str() const { return data_; }

 private:
  void release() {
    if (data_ != buffer_) {
      delete[] data_;
    }
  }

  char* data_ = buffer_;
  char buffer_[16] = {};
};

// Two lists never have names with the same initial.
std::string name_of(std::uint32_t row, int list, int length) {
  hotloop::Random random(2 * row + list);
  std::string name(length, 'a' + random.below(26));
  name[0] = 'A' + 2 * random.below(13) + list;
  return name;
}
// endregion

constexpr int kLength = 12;

// Every variant has the same name in the same row. If `shuffled`,
// the rows are not filled in order, as after sorting or editing.
template <class String>
std::vector<String> make_list(int rows, int list, bool shuffled) {
  std::vector<std::uint32_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  if (shuffled) {
    hotloop::Random(list).shuffle(order);
  }
  std::vector<String> names(rows);
  for (const std::uint32_t row : order) {
    names[row].set(name_of(row, list, kLength));
  }
  return names;
}

// This is what is timed. It allocates nothing.
template <class String>
std::uint32_t count_earlier(const std::vector<String>& ours,
                            const std::vector<String>& theirs) {
  std::uint32_t earlier = 0;
  for (std::size_t row = 0; row < ours.size(); ++row) {
    earlier +=
        std::strcmp(ours[row].c_str(), theirs[row].c_str()) < 0;
  }
  return earlier;
}

// region: Timing: from 256 rows to a million
template <class String, bool kShuffled>
void time_rows(benchmark::State& state) {
  const int rows = state.range(0);
  const auto ours =
      hotloop::cached(make_list<String>, rows, 0, kShuffled);
  const auto theirs =
      hotloop::cached(make_list<String>, rows, 1, kShuffled);
  std::uint32_t earlier = 0;
  for (auto _ : state) {
    earlier = count_earlier(*ours, *theirs);
    benchmark::DoNotOptimize(earlier);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * rows);
  hotloop::check(state, earlier);
}

void sweep(benchmark::Benchmark* variant) {
  for (const int rows : {256, 4096, 32'768, 262'144, 1'048'576}) {
    variant->Arg(rows);
  }
}

BENCHMARK(time_rows<HeapString, true>)
    ->Name("heap, shuffled")
    ->Apply(sweep);
BENCHMARK(time_rows<SmallString, true>)
    ->Name("small, shuffled")
    ->Apply(sweep);
BENCHMARK(time_rows<HeapString, false>)
    ->Name("heap, in order")
    ->Apply(sweep);
// endregion
