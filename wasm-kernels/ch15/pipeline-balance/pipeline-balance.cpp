// region: Set-up: a connection's two stages, and a bounded queue
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstddef>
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

// For the two stages of one message together.
constexpr int kSteps = 160'000;

// Each stage carries its state from one message to the next.
struct Connection {
  int decode_steps = 0;
  std::uint64_t decoder = 0;
  std::uint64_t stored = 0;

  std::uint64_t decode() {
    const hotloop::Zone zone("decode");
    return decoder = work(decoder, decode_steps);
  }

  void store(std::uint64_t message) {
    const hotloop::Zone zone("store");
    stored = work(stored ^ message, kSteps - decode_steps);
  }
};

using Connections = std::array<Connection, 2>;

// The most messages that the latest queue has held at once.
std::size_t deepest = 0;

class Queue {
 public:
  explicit Queue(std::size_t capacity) : capacity_(capacity) {}

  void push(std::uint64_t message) {
    std::unique_lock lock(mutex_);
    while (messages_.size() == capacity_) {
      const hotloop::Zone zone("queue full", hotloop::kWaiting);
      has_room_.wait(lock);
    }
    messages_.push_back(message);
    deepest = std::max(deepest, messages_.size());
    lock.unlock();
    has_message_.notify_one();
  }

  std::uint64_t pop() {
    std::unique_lock lock(mutex_);
    while (messages_.empty()) {
      const hotloop::Zone zone("queue empty", hotloop::kWaiting);
      has_message_.wait(lock);
    }
    const std::uint64_t message = messages_.front();
    messages_.pop_front();
    lock.unlock();
    has_room_.notify_one();
    return message;
  }

 private:
  const std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_message_;
  std::deque<std::uint64_t> messages_;
};
// endregion

constexpr int kMessages = 8;  // On each of two connections.

void serve(Connection& connection) {
  for (int message = 0; message < kMessages; ++message) {
    connection.store(connection.decode());
  }
}

void one_thread(Connections& connections) {
  serve(connections[0]);
  serve(connections[1]);
}

void pipeline(Connections& connections) {
  Queue queue(4);
  std::thread decoder([&] {
    hotloop::name_thread("decoder");
    for (Connection& connection : connections) {
      for (int message = 0; message < kMessages; ++message) {
        queue.push(connection.decode());
      }
    }
  });
  for (Connection& connection : connections) {
    for (int message = 0; message < kMessages; ++message) {
      connection.store(queue.pop());
    }
  }
  decoder.join();
}

// region: Timing: the same work, divided in five ways
template <auto serve_all>
void time_messages(benchmark::State& state) {
  const int steps = kSteps / 100 * static_cast<int>(state.range(0));
  Connections connections{{{steps, 1}, {steps, 2}}};
  deepest = 0;
  for (auto _ : state) {
    serve_all(connections);
    benchmark::DoNotOptimize(connections);
  }
  state.counters["deepest"] = static_cast<double>(deepest);
  state.SetItemsProcessed(state.iterations() * 2 * kMessages);
  hotloop::check(state, connections[0].stored);
  hotloop::check(state, connections[1].stored);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{10, 25, 50, 75, 90}})->UseRealTime();
}

BENCHMARK(time_messages<one_thread>)->Name("serial")->Apply(sweep);
BENCHMARK(time_messages<pipeline>)->Name("pipeline")->Apply(sweep);
// endregion
