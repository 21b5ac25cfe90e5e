// region: Set-up: Chunk, and the blocks that hold a buffer's bytes
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

// Part of a message. An external one is in the caller's memory.
struct Chunk {
  const char* data;
  std::size_t size;
  bool is_internal;
};

// One block is built in. Any more come from the heap.
class Blocks {
 public:
  char* next = built_in_;
  char* end = built_in_ + sizeof built_in_;

  Blocks() {}
  Blocks(const Blocks&) = delete;

  [[gnu::noinline]] void add_block(std::size_t at_least) {
    const std::size_t size = std::max(at_least, sizeof built_in_);
    next = more_.emplace_back(new char[size]).get();
    end = next + size;
  }
  void reset() {
    more_.clear();
    next = built_in_;
    end = built_in_ + sizeof built_in_;
  }

 private:
  std::vector<std::unique_ptr<char[]>> more_;
  char built_in_[16'384];
};

// What the two buffers have in common.
class Message {
 public:
  std::size_t size() const { return total_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }

 protected:
  Blocks blocks_;
  std::vector<Chunk> chunks_;
  std::size_t total_ = 0;
};
// endregion

// region: Layered: get some bytes, then see where they belong
class Layered : public Message {
 public:
  // Makes the message `bytes` longer, and says where to write them.
  char* extend(std::size_t bytes) {
    if (bytes == 0) {
      return nullptr;
    }
    char* place = allocate(bytes);
    attach(place, bytes);
    return place;
  }

  void refer_to(std::string_view text) {
    chunks_.push_back({text.data(), text.size(), false});
    total_ += text.size();
  }
  void reset() {
    blocks_.reset();
    chunks_.clear();
    total_ = 0;
  }

 private:
  char* take_from_block(std::size_t bytes) {
    if (bytes >
        static_cast<std::size_t>(blocks_.end - blocks_.next)) {
      return nullptr;
    }
    blocks_.next += bytes;
    return blocks_.next - bytes;
  }

  char* allocate(std::size_t bytes) {
    if (char* place = take_from_block(bytes)) {
      return place;
    }
    blocks_.add_block(bytes);
    return take_from_block(bytes);
  }

  void attach(const char* place, std::size_t bytes) {
    if (!chunks_.empty() && chunks_.back().is_internal &&
        chunks_.back().data + chunks_.back().size == place) {
      chunks_.back().size += bytes;
    } else {
      chunks_.push_back({place, bytes, true});
    }
    total_ += bytes;
  }
};
// endregion

class OneTest : public Message {
  // By how much the last chunk can grow where it is. It is zero if
  // there is none, if it is external, or if its block is full.
  std::size_t room_ = 0;

 public:
  char* extend(std::size_t bytes) {
    if (bytes >= room_) {
      start_chunk(bytes);
    }
    char* place = blocks_.end - room_;
    room_ -= bytes;
    chunks_.back().size += bytes;
    total_ += bytes;
    return place;
  }

  void refer_to(std::string_view text) {
    close_chunk();
    chunks_.push_back({text.data(), text.size(), false});
    total_ += text.size();
  }

  // region: The rare cases
  void reset() {
    blocks_.reset();
    chunks_.clear();
    total_ = room_ = 0;
  }

 private:
  void close_chunk() {
    if (room_ > 0) {
      blocks_.next = blocks_.end - room_;
    }
    room_ = 0;
  }

  // Leaves more than `bytes` of room, so an open chunk always has
  // some.
  [[gnu::noinline]] void start_chunk(std::size_t bytes) {
    close_chunk();
    if (bytes >=
        static_cast<std::size_t>(blocks_.end - blocks_.next)) {
      blocks_.add_block(bytes + 1);
    }
    chunks_.push_back({blocks_.next, 0, true});
    room_ = blocks_.end - blocks_.next;
  }
  // endregion
};

// region: Timing: a message of 60 fields, each kBytes long
constexpr int kFields = 60;
constexpr int kFieldsBetweenBodies = 30;

template <class Buffer, std::size_t kBytes>
[[gnu::noinline]] void write_message(Buffer& buffer,
                                     const char* fields,
                                     std::string_view body) {
  buffer.reset();
  for (int field = 0; field < kFields;) {
    for (int i = 0; i < kFieldsBetweenBodies; ++i, ++field) {
      std::memcpy(buffer.extend(kBytes), fields + field, kBytes);
    }
    buffer.refer_to(body);
  }
}

template <class Buffer, std::size_t kBytes>
void time_messages(benchmark::State& state) {
  std::vector<char> fields(kFields + kBytes);
  hotloop::Random random;
  for (char& byte : fields) {
    byte = random.below(128);
  }
  const auto buffer = std::make_unique<Buffer>();
  for (auto _ : state) {
    write_message<Buffer, kBytes>(*buffer, fields.data(),
                                  "a large body");
    benchmark::DoNotOptimize(buffer->size());
  }
  std::vector<char> sent;
  for (const Chunk& chunk : buffer->chunks()) {
    sent.insert(sent.end(), chunk.data, chunk.data + chunk.size);
  }
  state.SetItemsProcessed(state.iterations() * kFields);
  hotloop::check(state, sent);
  hotloop::check(state, buffer->size());
}

template <std::size_t... kSizes>
bool add_sizes() {
  using benchmark::RegisterBenchmark;
  (RegisterBenchmark("layered", time_messages<Layered, kSizes>)
       ->Arg(kSizes),
   ...);
  (RegisterBenchmark("one test", time_messages<OneTest, kSizes>)
       ->Arg(kSizes),
   ...);
  return true;
}

const bool added = add_sizes<1, 4, 16, 64, 256>();
// endregion
