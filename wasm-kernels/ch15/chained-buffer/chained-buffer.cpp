// region: Set-up: cached text, and a socket's buffer
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

constexpr int kPieces = 128;
using Bytes = std::vector<char>;

// Some bytes, and a share in the memory that they lie in.
struct Slice {
  std::shared_ptr<const Bytes> owner;
  std::string_view bytes;
};

// Bytes copied so far, for the second chart.
std::uint64_t copied = 0;

// Copies what it is sent, as a kernel does.
struct Socket {
  Bytes buffer;
  std::size_t used = 0;

  void send(std::string_view bytes) {
    std::memcpy(buffer.data() + used, bytes.data(), bytes.size());
    used += bytes.size();
    copied += bytes.size();
  }
};

// Appends, and counts the old bytes too if they have to move.
void copy_onto(Bytes& all, std::string_view more) {
  const bool moves = all.size() + more.size() > all.capacity();
  copied += more.size() + (moves ? all.size() : 0);
  all.insert(all.end(), more.begin(), more.end());
}

void reserve(Bytes& all, std::size_t bytes) {
  copied += bytes > all.capacity() ? all.size() : 0;
  all.reserve(bytes);
}
// endregion

// A vector, which about doubles its capacity when it is full.
void doubling(const std::vector<Slice>& pieces, Socket& socket) {
  Bytes reply;
  for (const Slice& piece : pieces) {
    copy_onto(reply, piece.bytes);
  }
  socket.send({reply.data(), reply.size()});
}

// The same, but it never asks for more room than it needs.
void exact(const std::vector<Slice>& pieces, Socket& socket) {
  Bytes reply;
  for (const Slice& piece : pieces) {
    reserve(reply, reply.size() + piece.bytes.size());
    copy_onto(reply, piece.bytes);
  }
  socket.send({reply.data(), reply.size()});
}

// Notes where each piece is, and keeps it alive until it is sent.
void chained(const std::vector<Slice>& pieces, Socket& socket) {
  std::vector<Slice> chain;
  for (const Slice& piece : pieces) {
    chain.push_back(piece);
  }
  for (const Slice& link : chain) {
    socket.send(link.bytes);
  }
}

// region: Timing: a reply of 128 pieces, all of one size
std::vector<Slice> make_pieces(std::size_t size) {
  hotloop::Random random;
  std::vector<Slice> pieces;
  for (int piece = 0; piece < kPieces; ++piece) {
    const auto text = std::make_shared<Bytes>(size);
    for (char& letter : *text) {
      letter = static_cast<char>('a' + random.below(26));
    }
    pieces.push_back({text, {text->data(), size}});
  }
  return pieces;
}

template <auto send_reply>
void time_replies(benchmark::State& state) {
  const auto size = static_cast<std::size_t>(state.range(0));
  const auto pieces = hotloop::cached(make_pieces, size);
  Socket socket{Bytes(kPieces * size)};
  copied = 0;
  for (auto _ : state) {
    socket.used = 0;
    send_reply(*pieces, socket);
    benchmark::DoNotOptimize(socket.buffer);
  }
  const double sent = 1.0 * state.iterations() * socket.used;
  state.counters["copies"] = static_cast<double>(copied) / sent;
  state.SetItemsProcessed(state.iterations() * kPieces);
  hotloop::check(state, socket.buffer);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{4, 32, 256, 2048}});
}

BENCHMARK(time_replies<doubling>)->Name("doubling")->Apply(sweep);
BENCHMARK(time_replies<exact>)->Name("exact")->Apply(sweep);
BENCHMARK(time_replies<chained>)->Name("chained")->Apply(sweep);
// endregion
