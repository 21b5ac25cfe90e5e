// region: Set-up: work(first, last), and reading a clock
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <time.h>

#include <chrono>
#include <cstdint>
#include <future>
#include <thread>

using namespace std::chrono_literals;
using Sum = std::uint64_t;

// Long enough for the system to move a new thread to an idle core.
constexpr int kItems = 160'000;

[[gnu::noinline]] Sum work(int first, int last) {
  Sum sum = 0;
  for (int item = first; item < last; ++item) {
    Sum value = item;
    for (int round = 0; round < 64; ++round) {
      value = hotloop::mix(value);
    }
    sum += value;
  }
  benchmark::DoNotOptimize(sum);
  return sum;
}

const Sum kStoredAnswer = work(0, kItems);

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}
// endregion

Sum computes() {
  return work(0, kItems);
}

Sum waits() {  // As if it had asked a database.
  std::this_thread::sleep_for(30ms);
  return kStoredAnswer;
}

Sum delegates() {
  return std::async(std::launch::async, work, 0, kItems).get();
}

Sum shares() {
  auto half = std::async(std::launch::async, work, 0, kItems / 2);
  const Sum mine = work(kItems / 2, kItems);
  return mine + half.get();
}

template <auto job>
void read_clocks(benchmark::State& state) {
  double wall = -seconds_on(CLOCK_MONOTONIC);
  double process = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  double thread = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
  Sum sum = 0;
  for (auto _ : state) {
    sum += job();
  }
  wall += seconds_on(CLOCK_MONOTONIC);
  process += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  thread += seconds_on(CLOCK_THREAD_CPUTIME_ID);
  state.counters["process_percent"] = 100 * process / wall;
  state.counters["thread_percent"] = 100 * thread / wall;
  hotloop::check(state, sum);
}

// region: The four variants
BENCHMARK(read_clocks<computes>)->Name("computes")->UseRealTime();
BENCHMARK(read_clocks<waits>)->Name("waits")->UseRealTime();
BENCHMARK(read_clocks<delegates>)->Name("delegates")->UseRealTime();
BENCHMARK(read_clocks<shares>)->Name("shares")->UseRealTime();
// endregion
