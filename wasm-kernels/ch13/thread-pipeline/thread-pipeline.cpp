// region: Set-up: decode(), encode() and a Channel between threads
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

// Each frame depends on the one before, which `history` stands for.
struct Codec {
  int steps;
  std::uint64_t history = 0;
};

std::uint64_t decode(Codec& decoder, int frame) {
  const hotloop::Zone zone("decode");
  return decoder.history =
             work(decoder.history + frame, decoder.steps);
}

void encode(Codec& encoder, std::uint64_t picture) {
  const hotloop::Zone zone("encode");
  encoder.history = work(encoder.history + picture, encoder.steps);
}

// A queue of limited length, from one thread to one other.
class Channel {
 public:
  explicit Channel(std::size_t room) : room_(room) {}

  void send(std::uint64_t picture) {
    std::unique_lock lock(mutex_);
    while (pictures_.size() == room_) {
      const hotloop::Zone zone("channel full", hotloop::kWaiting);
      changed_.wait(lock);
    }
    pictures_.push_back(picture);
    lock.unlock();
    changed_.notify_one();
  }

  std::uint64_t receive() {
    std::unique_lock lock(mutex_);
    while (pictures_.empty()) {
      const hotloop::Zone zone("channel empty", hotloop::kWaiting);
      changed_.wait(lock);
    }
    const std::uint64_t picture = pictures_.front();
    pictures_.pop_front();
    lock.unlock();
    changed_.notify_one();
    return picture;
  }

 private:
  const std::size_t room_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::uint64_t> pictures_;
};
// endregion

constexpr int kFrames = 24;
constexpr int kSteps = 100'000;  // for both stages of one frame

void one_thread(Codec& decoder, Codec& encoder) {
  for (int frame = 0; frame < kFrames; ++frame) {
    encode(encoder, decode(decoder, frame));
  }
}

void pipeline(Codec& decoder, Codec& encoder) {
  Channel channel(4);
  std::thread second_stage([&] {
    hotloop::name_thread("encoder");
    for (int frame = 0; frame < kFrames; ++frame) {
      encode(encoder, channel.receive());
    }
  });
  for (int frame = 0; frame < kFrames; ++frame) {
    channel.send(decode(decoder, frame));
  }
  second_stage.join();
}

// region: Timing: the same work, divided in five ways
template <auto convert>
void time_video(benchmark::State& state) {
  const int decoding = kSteps * state.range(0) / 100;
  Codec decoder{decoding};
  Codec encoder{kSteps - decoding};
  for (auto _ : state) {
    convert(decoder, encoder);
    benchmark::DoNotOptimize(encoder.history);
  }
  state.SetItemsProcessed(state.iterations() * kFrames);
  hotloop::check(state, encoder.history);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{10, 30, 50, 70, 90}})->UseRealTime();
}

BENCHMARK(time_video<one_thread>)->Name("one thread")->Apply(sweep);
BENCHMARK(time_video<pipeline>)->Name("pipeline")->Apply(sweep);
// endregion
