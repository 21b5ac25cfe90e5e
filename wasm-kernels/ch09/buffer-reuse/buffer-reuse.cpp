// region: Set-up: 1,000 messages of up to 1 KiB, and Link
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstdint>
#include <string>
#include <vector>

using Messages = std::vector<std::string>;
using Packet = std::vector<char>;

constexpr int kMessages = 1000;
constexpr std::size_t kHeader = 16;
constexpr std::size_t kLongest = 1024;

Messages make_messages(int count) {
  hotloop::Random random;
  Messages messages;
  for (int i = 0; i < count; ++i) {
    const std::uint32_t length = 1 + random.below(kLongest - kHeader);
    messages.emplace_back(length, 'a' + random.below(26));
  }
  return messages;
}

// Appends a header and the message.
[[gnu::noinline]] void pack(const std::string& text, Packet& packet) {
  const char header[kHeader] = "HOTLOOP/1";
  packet.insert(packet.end(), header, header + kHeader);
  packet.insert(packet.end(), text.data(), text.data() + text.size());
}

struct Link {
  [[gnu::noinline]] void send(const Packet& packet) {
    hash = hash * 31 + packet.size() + packet.back();
  }

  std::uint32_t hash = 0;
};
// endregion

void fresh(const Messages& messages, Link& link) {
  for (const std::string& text : messages) {
    Packet packet;
    packet.reserve(kHeader + text.size());
    pack(text, packet);
    link.send(packet);
  }
}

void kept(const Messages& messages, Link& link) {
  Packet packet;
  for (const std::string& text : messages) {
    packet.clear();  // Its size is now 0. Its capacity stays.
    pack(text, packet);
    link.send(packet);
  }
}

void reserved(const Messages& messages, Link& link) {
  Packet packet;
  packet.reserve(kLongest);
  for (const std::string& text : messages) {
    packet.clear();
    pack(text, packet);
    link.send(packet);
  }
}

// region: Timing: each thread has a link of its own
template <auto send_all>
void time_sending(benchmark::State& state) {
  const auto messages = hotloop::cached(make_messages, kMessages);
  Link link;
  const hotloop::Counts counts;
  for (auto _ : state) {
    link = {};
    send_all(*messages, link);
    benchmark::DoNotOptimize(link.hash);
  }
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations() * kMessages);
  hotloop::check(state, link.hash);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_sending<fresh>)->Name("fresh")->Apply(sweep);
BENCHMARK(time_sending<kept>)->Name("kept")->Apply(sweep);
BENCHMARK(time_sending<reserved>)->Name("reserved")->Apply(sweep);
// endregion
