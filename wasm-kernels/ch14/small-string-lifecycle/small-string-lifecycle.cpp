// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
// endregion

// region: HeapString, which always allocates
class HeapString {
 public:
  explicit HeapString(std::string_view text) { store(text); }
  HeapString(const HeapString& other) { store(other); }
  HeapString& operator=(const HeapString& other) {
    if (this != &other) {
      const char* old = data_;
      store(other);
      delete[] old;
    }
    return *this;
  }
  ~HeapString() { delete[] data_; }
  operator std::string_view() const { return {data_, size_}; }

 private:
  void store(std::string_view text) {
    data_ = new char[text.size() + 1];
    size_ = text.size();
    std::memcpy(data_, text.data(), size_);
    data_[size_] = '\0';
  }

  char* data_;
  std::size_t size_;
};
// endregion

class SmallString {
  char* data_;  // Points to buffer_, or to the heap.
  std::size_t size_;
  char buffer_[16];

  void store(std::string_view text) {
    const bool fits = text.size() < sizeof buffer_;
    data_ = fits ? buffer_ : new char[text.size() + 1];
    size_ = text.size();
    std::memcpy(data_, text.data(), size_);
    data_[size_] = '\0';
  }
  void release(const char* data) {
    if (data != buffer_) {
      delete[] data;
    }
  }

 public:
  explicit SmallString(std::string_view text) { store(text); }
  SmallString(const SmallString& other) { store(other); }
  SmallString& operator=(const SmallString& other) {
    if (this != &other) {
      const char* old = data_;
      store(other);
      release(old);
    }
    return *this;
  }
  ~SmallString() { release(data_); }
  operator std::string_view() const { return {data_, size_}; }
};

// region: Timing: make a string, copy it and assign it
// Stands for code that reads a string.
[[gnu::noinline]] std::uint32_t use(std::string_view text) {
  benchmark::DoNotOptimize(text.data());
  return text.size() + text.back();
}

template <class String>
std::uint32_t life(std::string_view text, String& latest) {
  const String made(text);
  const String copy = made;
  latest = copy;
  return use(made) + use(copy) + use(latest);
}

template <class String>
void time_life(benchmark::State& state) {
  const std::string text(state.range(0), 'x');
  String latest(text);
  std::uint32_t total = 0;
  const hotloop::Counts counts;
  for (auto _ : state) {
    total += life(text, latest);
  }
  counts.report_allocations(state);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  for (int length : {4, 10, 15, 16, 22, 23, 64, 512, 4096}) {
    variant->Arg(length);
  }
}

BENCHMARK(time_life<HeapString>)->Name("heap")->Apply(sweep);
BENCHMARK(time_life<SmallString>)->Name("small")->Apply(sweep);
BENCHMARK(time_life<std::string>)->Name("std::string")->Apply(sweep);
// endregion
