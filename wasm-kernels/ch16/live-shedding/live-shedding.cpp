// region: Set-up: the work, a queue, and the worker's thread
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <limits>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Moment = Clock::time_point;
using Duration = Clock::duration;

constexpr std::int64_t kNoLimit =
    std::numeric_limits<std::int64_t>::max();

// Roughly half a millisecond of arithmetic.
[[gnu::noinline]] std::uint64_t work() {
  std::uint64_t value = 1;
  benchmark::DoNotOptimize(value);
  for (int step = 0; step < 150'000; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}

// How long that takes on this machine, just now.
Duration time_the_work() {
  std::array<Duration, 5> times;
  for (Duration& time : times) {
    const Moment start = Clock::now();
    benchmark::DoNotOptimize(work());
    time = Clock::now() - start;
  }
  std::sort(times.begin(), times.end());
  return std::max<Duration>(times[2], 20us);
}

// A request is just the moment at which it was due to arrive.
class Queue {
 public:
  // Refuses the request if `room` of them are waiting already.
  void offer(Moment request, std::int64_t room) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(waiting_) < room) {
      waiting_.push_back(request);
      changed_.notify_one();
    }
  }

  // Waits for a request. Gives nothing once the queue is closed.
  std::optional<Moment> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [this] { return closed_ || !waiting_.empty(); });
    if (closed_) {
      return std::nullopt;
    }
    const Moment request = waiting_.front();
    waiting_.pop_front();
    return request;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Moment> waiting_;
  bool closed_ = false;
};

struct Answer {
  Moment due;
  Moment given;
  std::uint64_t value;
};
// endregion

constexpr Duration kDeadline = 20ms;
constexpr Duration kRun = 100ms;

std::vector<Answer> load_test(bool is_bounded, int load_percent,
                              Duration service) {
  // Half of what would fit in the deadline, to leave a margin.
  const std::int64_t room =
      is_bounded ? kDeadline / service / 2 : kNoLimit;
  Queue queue;
  std::vector<Answer> answers;
  std::thread worker([&] {
    while (const std::optional<Moment> due = queue.take()) {
      const std::uint64_t value = work();
      answers.push_back({*due, Clock::now(), value});
    }
  });

  // Requests keep to a timetable, however the worker is doing.
  const Duration gap = service * 100 / load_percent;
  const Moment start = Clock::now();
  for (Moment due = start; due < start + kRun; due += gap) {
    std::this_thread::sleep_until(due);
    queue.offer(due, room);
  }
  queue.close();
  worker.join();
  return answers;
}

// region: Timing: goodput is counted over the second half of a run
template <bool is_bounded>
void time_load(benchmark::State& state) {
  const int load_percent = static_cast<int>(state.range(0));
  const Duration service = time_the_work();
  std::vector<Answer> answers;
  std::int64_t answered = 0;
  for (auto _ : state) {
    answers = load_test(is_bounded, load_percent, service);
    answered += std::ssize(answers);
  }
  state.SetItemsProcessed(answered);

  int timely = 0;
  Duration worst = 0ms;
  const std::uint64_t expected = work();
  for (const auto& [due, given, value] : answers) {
    const bool counts = given - answers[0].due >= kRun / 2;
    timely += counts && given - due <= kDeadline;
    worst = std::max(worst, given - due);
    if (value != expected) {
      state.SkipWithError("A request got the wrong answer.");
    }
  }
  state.counters["goodput_percent"] =
      100.0 * timely * service / (kRun / 2);
  state.counters["p100_ns"] = worst / 1ns;
  hotloop::check(state, expected);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{50, 200, 300}})
      ->Iterations(1)
      ->UseRealTime();
}

BENCHMARK(time_load<false>)->Name("serve all")->Apply(sweep);
BENCHMARK(time_load<true>)->Name("bounded")->Apply(sweep);
// endregion
