// region: Set-up: two model allocators, each with 4 MiB to give out
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <vector>

constexpr int kHeapBytes = 4 << 20;
constexpr int kBlockBytes = 512;

// Only addresses are handed out. There is no memory behind them.
struct Piece {
  int start;
  int bytes;
};

struct File {
  int bytes;
  std::vector<Piece> pieces = {};
};

// Gives a file one piece, from the first hole that is large enough.
class Contiguous {
 public:
  bool place(File& file) {
    for (Piece& hole : holes_) {
      if (hole.bytes >= file.bytes) {
        file.pieces.push_back({hole.start, file.bytes});
        hole = {hole.start + file.bytes, hole.bytes - file.bytes};
        return true;
      }
    }
    return false;
  }

  // The new hole is joined to any that it touches.
  void release(Piece piece) {
    auto next = std::partition_point(
        holes_.begin(), holes_.end(),
        [&](Piece hole) { return hole.start <= piece.start; });
    if (next != holes_.end() && touch(piece, *next)) {
      piece.bytes += next->bytes;
      next = holes_.erase(next);
    }
    if (next != holes_.begin() && touch(next[-1], piece)) {
      next[-1].bytes += piece.bytes;
    } else {
      holes_.insert(next, piece);
    }
  }

 private:
  static bool touch(Piece left, Piece right) {
    return left.start + left.bytes == right.start;
  }

  std::vector<Piece> holes_{{0, kHeapBytes}};  // In address order.
};

// Gives a file as many equal blocks as it needs, wherever they lie.
class Blocks {
 public:
  Blocks() {
    for (int start = 0; start < kHeapBytes; start += kBlockBytes) {
      free_.push_back({start, kBlockBytes});
    }
  }

  bool place(File& file) {
    const int needed = (file.bytes + kBlockBytes - 1) / kBlockBytes;
    if (std::ssize(free_) < needed) {
      return false;
    }
    file.pieces.assign(free_.end() - needed, free_.end());
    free_.resize(free_.size() - needed);
    return true;
  }

  void release(Piece block) { free_.push_back(block); }

 private:
  std::vector<Piece> free_;
};

template <class Heap>
struct Cache {
  // Returns false if the heap has no room.
  bool add(int bytes) {
    File file{bytes};
    if (!heap.place(file)) {
      return false;
    }
    files.push_back(std::move(file));
    bytes_held += bytes;
    return true;
  }

  void evict(File& file) {
    for (const Piece piece : file.pieces) {
      heap.release(piece);
    }
    bytes_held -= file.bytes;
    file = {0};
  }

  Heap heap;
  std::vector<File> files;  // The oldest first.
  int bytes_held = 0;
};
// endregion

// Returns how much of the heap holds data when it runs out.
template <class Heap>
double percent_used(Cache<Heap>& cache, int percent_evicted) {
  hotloop::Random random;

  // Morning: thumbnails of 1 to 4 KiB, until the heap is full.
  while (cache.add(1024 + random.below(3072))) {
  }

  // Noon: those that nobody has asked for lately are evicted.
  for (File& file : cache.files) {
    if (random.chance(percent_evicted)) {
      cache.evict(file);
    }
  }

  // Afternoon: photographs, until one of them does not fit.
  while (cache.add(64 * 1024)) {
  }
  return 100.0 * cache.bytes_held / kHeapBytes;
}

// region: Counting: from a quarter evicted to nearly all
template <class Heap>
void one_day(benchmark::State& state) {
  double used = 0;
  bool is_whole = false;
  for (auto _ : state) {
    Cache<Heap> cache;
    used = percent_used(cache, static_cast<int>(state.range(0)));
    // An allocator that lost track of a byte could not do this.
    for (File& file : cache.files) {
      cache.evict(file);
    }
    is_whole = cache.add(kHeapBytes) && !cache.add(1);
    benchmark::DoNotOptimize(is_whole);
  }
  state.counters["used_percent"] = used;
  hotloop::check(state, is_whole);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{25, 50, 75, 90, 99}});
}

BENCHMARK(one_day<Contiguous>)->Name("contiguous")->Apply(sweep);
BENCHMARK(one_day<Blocks>)->Name("blocks")->Apply(sweep);
// endregion
