// region: Set-up: Queue, Detached and work()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <condition_variable>
#include <coroutine>
#include <cstdint>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

// Suspended coroutines, waiting for a thread to resume them.
class Queue {
 public:
  // Not inlined, or Clang before 17 may keep `lock` in the frame of
  // a coroutine that another thread has already resumed.
  [[gnu::noinline]] void push(std::coroutine_handle<> handle) {
    {
      const std::lock_guard lock(mutex_);
      handles_.push_back(handle);
    }
    pushed_.notify_one();
  }

  // Sleeps while the queue is empty.
  std::coroutine_handle<> pop() {
    std::unique_lock lock(mutex_);
    pushed_.wait(lock, [this] { return !handles_.empty(); });
    const std::coroutine_handle<> handle = handles_.front();
    handles_.pop_front();
    return handle;
  }

 private:
  std::mutex mutex_;
  std::condition_variable pushed_;
  std::deque<std::coroutine_handle<>> handles_;
};

// A coroutine that starts at once, and frees its own frame.
struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
    std::suspend_never final_suspend() noexcept { return {}; }
  };
};

// What the requests have done. Only the main thread touches it.
struct Tally {
  int unfinished = 0;
  std::uint64_t total = 0;
  std::uint64_t moves = 0;
};

thread_local bool is_helper = false;

// Not inlined, so that it looks afresh after each suspension.
[[gnu::noinline]] bool on_the_helper() {
  return is_helper;
}

// Arithmetic that touches no memory, a few nanoseconds to a step.
[[gnu::noinline]] std::uint64_t work(std::uint64_t value, int steps) {
  for (int step = 0; step < steps; ++step) {
    value = hotloop::mix(value + 1);
  }
  return value;
}
// endregion

constexpr int kTrips = 8;
constexpr int kSteps = 1;

// An awaiter: it says what co_await is to do with the coroutine.
struct MoveTo {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> me) { queue.push(me); }
  void await_resume() {}

  Queue& queue;
};

Detached request(int id, Queue& home, Queue& away, Tally& tally) {
  std::uint64_t value = id;
  for (int trip = 0; trip < kTrips; ++trip) {
    co_await MoveTo{away};
    value = work(value, kSteps);
    const bool moved = on_the_helper();
    co_await MoveTo{home};
    value = work(value, kSteps);
    tally.moves += moved;
  }
  tally.total += value;
  --tally.unfinished;
}

// The main thread starts the requests, and then serves `home`.
void serve(int requests, Queue& home, Queue& away, Tally& tally) {
  tally.unfinished = requests;
  for (int id = 0; id < requests; ++id) {
    request(id, home, away, tally);
  }
  while (tally.unfinished > 0) {
    home.pop().resume();
  }
}

// region: Timing: `away` is a helper's queue, or `home` itself
// Serves its queue until it finds an empty handle there.
struct Helper {
  ~Helper() {
    queue.push(nullptr);
    thread.join();
  }

  Queue queue;
  std::thread thread{[this] {
    is_helper = true;
    while (const std::coroutine_handle<> next = queue.pop()) {
      next.resume();
    }
  }};
};

void time_requests(benchmark::State& state, bool uses_helper) {
  // In this order, the helper ends before `home` is destroyed.
  static Queue home;
  static Helper helper;
  const int requests = static_cast<int>(state.range(0));
  Tally tally;
  for (auto _ : state) {
    serve(requests, home, uses_helper ? helper.queue : home, tally);
  }
  const std::int64_t trips = state.iterations() * requests * kTrips;
  state.counters["moved_percent"] = 100.0 * tally.moves / trips;
  state.SetItemsProcessed(2 * trips);
  hotloop::check(state, tally.total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 8, 64, 512}})->UseRealTime();
}

BENCHMARK_CAPTURE(time_requests, stay, false)
    ->Name("one thread")
    ->Apply(sweep);
BENCHMARK_CAPTURE(time_requests, hop, true)
    ->Name("two threads")
    ->Apply(sweep);
// endregion
