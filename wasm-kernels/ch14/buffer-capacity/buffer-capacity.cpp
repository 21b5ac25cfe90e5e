// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

char* copy_to(char* place, const std::string& text) {
  std::memcpy(place, text.c_str(), text.size() + 1);
  return place;
}
// endregion

// Most names are short, and a few are very long.
int length_of_name(hotloop::Random& random) {
  return random.chance(97) ? 4 + random.below(24)
                           : 28 + random.below(200);
}

// region: Beside: a pointer, and a buffer of kBytes beside it
template <std::size_t kBytes>
class Beside {
  char* data_;
  char buffer_[kBytes];

 public:
  explicit Beside(const std::string& text) {
    const bool fits = text.size() < kBytes;
    data_ = copy_to(fits ? buffer_ : new char[text.size() + 1], text);
  }
  Beside(const Beside&) = delete;
  ~Beside() {
    if (data_ != buffer_) {
      delete[] data_;
    }
  }
  const char* c_str() const { return data_; }
};
// endregion

template <std::size_t kBytes>
class Overlaid {
  // Either the text, or a pointer to it. The last byte says which.
  alignas(char*) char bytes_[kBytes];
  bool is_on_heap() const { return bytes_[kBytes - 1] != 0; }

 public:
  explicit Overlaid(const std::string& text) {
    bytes_[kBytes - 1] = text.size() >= kBytes;
    if (is_on_heap()) {
      const char* heap = copy_to(new char[text.size() + 1], text);
      std::memcpy(bytes_, &heap, sizeof heap);
    } else {
      copy_to(bytes_, text);
    }
  }
  const char* c_str() const {
    const char* text = bytes_;
    if (is_on_heap()) {
      std::memcpy(&text, bytes_, sizeof text);
    }
    return text;
  }
  Overlaid(const Overlaid&) = delete;
  ~Overlaid() { delete[] (is_on_heap() ? c_str() : nullptr); }
};

// region: Timing: fill a table, search it, and destroy it
constexpr int kNames = 30'000;
constexpr int kSearches = 8;

std::vector<std::string> make_names(int count) {
  hotloop::Random random;
  std::vector<std::string> names;
  for (int i = 0; i < count; ++i) {
    const int length = length_of_name(random);
    names.emplace_back(length, 'a' + random.below(26));
  }
  return names;
}

// `table` is raw memory. It is kept between calls, so that no
// variant pays for fresh pages.
template <class String>
std::uint32_t use_table(String* table,
                        const std::vector<std::string>& names) {
  for (int row = 0; row < kNames; ++row) {
    new (table + row) String(names[row]);
  }
  std::uint32_t found = 0;
  for (int search = 0; search < kSearches; ++search) {
    const char initial = 'a' + search % 26;
    for (int row = 0; row < kNames; ++row) {
      found += table[row].c_str()[0] == initial;
    }
    benchmark::DoNotOptimize(found);
  }
  std::destroy_n(table, kNames);
  return found;
}

std::unique_ptr<char[]> make_memory(int bytes_each) {
  return std::make_unique<char[]>(kNames * (bytes_each + 32));
}

template <class String>
void time_table(benchmark::State& state) {
  const auto names = hotloop::cached(make_names, kNames);
  const auto memory = hotloop::cached(make_memory, state.range(0));
  auto* table = reinterpret_cast<String*>(memory->get());
  std::uint32_t found = 0;
  const hotloop::Tally before = hotloop::tally;
  for (auto _ : state) {
    found = use_table(table, *names);
  }
  const hotloop::Tally after = hotloop::tally;
  const double made = 1.0 * state.iterations() * kNames;
  state.counters["spilled_percent"] =
      100 * (after.allocations - before.allocations) / made;
  state.counters["footprint_bytes"] =
      sizeof(String) +
      (after.allocated_bytes - before.allocated_bytes) / made;
  state.SetItemsProcessed(state.iterations() * kNames);
  hotloop::check(state, found);
}

template <std::size_t... kSizes>
bool add_sizes() {
  using benchmark::RegisterBenchmark;
  (RegisterBenchmark("beside", time_table<Beside<kSizes>>)
       ->Arg(kSizes),
   ...);
  (RegisterBenchmark("overlaid", time_table<Overlaid<kSizes>>)
       ->Arg(kSizes),
   ...);
  (RegisterBenchmark("std::string", time_table<std::string>)
       ->Arg(kSizes),
   ...);
  return true;
}

const bool added = add_sizes<16, 24, 32, 64, 128, 256>();
// endregion
