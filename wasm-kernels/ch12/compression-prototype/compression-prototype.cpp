// region: Set-up: a small compressor, for its own output only
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

// The format is a series of pieces. A byte n below 128 is followed
// by n + 1 bytes of text. Any other means "repeat n - 124 bytes",
// and is followed by two bytes that say from how far back.
void put_text(std::string& out, const char* text, int length) {
  for (int piece; length > 0; text += piece, length -= piece) {
    piece = std::min(length, 128);
    out += char(piece - 1);
    out.append(text, piece);
  }
}

// At each place, it looks at up to `tries` earlier ones that may
// start with the same four bytes, and takes the longest match.
std::string compress(const std::string& message, int tries) {
  const char* in = message.data();
  const int size = message.size();
  std::array<int, 1024> latest;
  latest.fill(-1);
  std::vector<int> before(size);
  const auto note = [&](int at) {
    std::uint32_t four;
    std::memcpy(&four, in + at, 4);
    int& slot = latest[four * 2'654'435'761u >> 22];
    before[at] = slot;
    slot = at;
  };

  std::string out;
  int done = 0;
  for (int at = 0; at + 4 <= size;) {
    note(at);
    const int most = std::min(131, size - at);
    int best = 0;
    int back = 0;
    for (int from = before[at], left = tries;
         left > 0 && from >= 0 && at - from < 65'536;
         from = before[from], --left) {
      int length = 0;
      while (length < most && in[from + length] == in[at + length]) {
        ++length;
      }
      if (length > best) {
        best = length;
        back = at - from;
      }
    }
    if (best < 4) {
      ++at;
      continue;
    }
    put_text(out, in + done, at - done);
    out += {char(124 + best), char(back), char(back >> 8)};
    done = at + best;
    while (tries > 1 && ++at < done && at + 4 <= size) {
      note(at);
    }
    at = done;
  }
  put_text(out, in + done, size - done);
  return out;
}

void expand(const std::string& wire, char* out) {
  const auto* in = reinterpret_cast<const std::uint8_t*>(wire.data());
  for (const auto* end = in + wire.size(); in < end;) {
    const int tag = *in++;
    if (tag < 128) {
      out = std::copy_n(in, tag + 1, out);
      in += tag + 1;
    } else {
      const int back = in[0] | in[1] << 8;
      in += 2;
      for (int left = tag - 124; left > 0; --left, ++out) {
        *out = out[-back];
      }
    }
  }
}
// endregion

constexpr std::size_t kMessageBytes = 16'000;

// Made up, but with the size and the repetition of the real thing.
std::string make_message(hotloop::Random& random) {
  const char* states[] = {"placed", "paid", "packed", "shipped"};
  std::string text;
  while (text.size() < kMessageBytes) {
    text += "{\"order\":" + std::to_string(random.below(100'000));
    text += ",\"currency\":\"GBP\",\"warehouse\":";
    text += std::to_string(random.below(8)) + ",\"state\":\"";
    text += states[random.below(4)];
    text += "\"},";
  }
  text.resize(kMessageBytes);
  return text;
}

// Both ends' work, with no network between. Returns the bytes sent.
template <int kTries>
std::size_t send(const std::string& message, char* received) {
  if constexpr (kTries == 0) {
    std::copy(message.begin(), message.end(), received);
    return message.size();
  } else {
    const std::string wire = compress(message, kTries);
    expand(wire, received);
    return wire.size();
  }
}

// region: Timing: 16 different messages
template <int kTries>
void time_sending(benchmark::State& state) {
  constexpr int kMessages = 16;
  hotloop::Random random;
  std::vector<std::string> messages;
  for (int i = 0; i < kMessages; ++i) {
    messages.push_back(make_message(random));
  }
  std::string received(kMessages * kMessageBytes, ' ');
  double sent = 0;
  for (auto _ : state) {
    sent = 0;
    for (int i = 0; i < kMessages; ++i) {
      sent += send<kTries>(messages[i], &received[i * kMessageBytes]);
    }
    benchmark::DoNotOptimize(received.data());
    benchmark::ClobberMemory();
  }
  state.counters["sent_percent"] = 100 * sent / received.size();
  state.SetItemsProcessed(state.iterations() * kMessages);
  hotloop::check(state, received);
}

BENCHMARK(time_sending<0>)->Name("raw");
BENCHMARK(time_sending<1>)->Name("quick");
BENCHMARK(time_sending<64>)->Name("thorough");
// endregion
