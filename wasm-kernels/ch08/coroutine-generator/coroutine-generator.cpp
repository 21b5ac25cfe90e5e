// region: Set-up: Generator, Sensor and a count of allocations
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <coroutine>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <new>
#include <utility>
#include <vector>

// Owns a coroutine, and lets one range-for loop read what it yields.
template <class T>
class Generator {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct promise_type {
    Generator get_return_object() {
      return Generator(Handle::from_promise(*this));
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always yield_value(T yielded) {
      value = std::move(yielded);
      return {};
    }
    void return_void() {}
    void unhandled_exception() { throw; }
    std::suspend_always final_suspend() noexcept { return {}; }

    T value{};
  };

  struct Iterator {
    const T& operator*() const { return handle.promise().value; }
    void operator++() { handle.resume(); }
    bool operator==(std::default_sentinel_t) const {
      return handle.done();
    }

    Handle handle;
  };

  Generator(Generator&& other) noexcept
      : handle_(std::exchange(other.handle_, nullptr)) {}

  ~Generator() {
    if (handle_) {
      handle_.destroy();
    }
  }

  // Call it once. It runs the body as far as its first value.
  Iterator begin() {
    handle_.resume();
    return {handle_};
  }
  std::default_sentinel_t end() const { return {}; }

 private:
  explicit Generator(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// Gives a reading from 0 to 255, in about a nanosecond.
struct Sensor {
  int read() {
    noise = noise * 1664525 + 1013904223;
    return static_cast<int>(noise >> 24);
  }

  std::uint32_t noise;
};

// Volatile, since a compiler may assume that `new` changes neither.
thread_local volatile std::uint64_t allocations = 0;
thread_local volatile std::uint64_t allocated_bytes = 0;

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  allocations = allocations + 1;
  allocated_bytes = allocated_bytes + bytes;
  if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) {
    return memory;
  }
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory,
                                       std::size_t) noexcept {
  std::free(memory);
}
// endregion

// Neither source is inlined, as if it were in another file.
[[gnu::noinline]]
std::vector<int> eager(Sensor sensor, int count) {
  std::vector<int> readings(count);
  for (int& reading : readings) {
    reading = sensor.read();
  }
  return readings;
}

[[gnu::noinline]]
Generator<int> lazy(Sensor sensor, int count) {
  for (int i = 0; i < count; ++i) {
    co_yield sensor.read();
  }
}

// The same loop reads from either.
template <auto source>
int add_up(Sensor sensor, int count) {
  int total = 0;
  for (const int reading : source(sensor, count)) {
    total += reading;
  }
  return total;
}

// For comparison: making and adding, fused by hand.
int fused(Sensor sensor, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) {
    total += sensor.read();
  }
  return total;
}

// region: Timing: short sequences and long ones
template <auto total_of>
void time_total(benchmark::State& state) {
  const int count = static_cast<int>(state.range(0));
  const std::uint64_t calls_before = allocations;
  const std::uint64_t bytes_before = allocated_bytes;
  std::uint32_t seed = 0;
  std::uint64_t all = 0;
  for (auto _ : state) {
    all += total_of(Sensor{++seed}, count);
    benchmark::DoNotOptimize(all);
  }
  const double calls = allocations - calls_before;
  const double bytes = allocated_bytes - bytes_before;
  state.counters["allocations"] = calls / state.iterations();
  state.counters["heap_bytes"] = bytes / state.iterations();
  state.SetItemsProcessed(state.iterations() * count);
  hotloop::check(state, all);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{2, 10, 100, 10'000}});
}

BENCHMARK(time_total<add_up<eager>>)->Name("vector")->Apply(sweep);
BENCHMARK(time_total<add_up<lazy>>)->Name("generator")->Apply(sweep);
BENCHMARK(time_total<fused>)->Name("fused")->Apply(sweep);
// endregion
