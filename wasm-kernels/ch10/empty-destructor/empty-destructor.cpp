// region: Set-up: Point, and a vector that costs nothing to refill
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <memory>
#include <new>
#include <vector>

struct Point {
  float x;
  float y;
};

// Leaves new elements unset, so that only destroying them is timed.
template <class T>
struct Unset : std::allocator<T> {
  void construct(T* place) { new (place) T; }

  template <class... Arguments>
  void construct(T* place, Arguments&&... arguments) {
    new (place) T(arguments...);
  }
};

template <class T>
using Vector = std::vector<T, Unset<T>>;
// endregion

struct Implicit : Point {};

struct Defaulted : Point {
  ~Defaulted() = default;
};

struct Empty : Point {
  ~Empty() {}
};

struct Elsewhere : Point {
  ~Elsewhere();
};

// As if this line were in the class's own .cpp file.
[[gnu::weak]] Elsewhere::~Elsewhere() {}

void clear_implicit(Vector<Implicit>& points) {
  points.clear();
}

void clear_defaulted(Vector<Defaulted>& points) {
  points.clear();
}

void clear_empty(Vector<Empty>& points) {
  points.clear();
}

void clear_elsewhere(Vector<Elsewhere>& points) {
  points.clear();
}

// region: Timing: refill and clear, with no allocation
template <class T, auto clear>
void time_clear(benchmark::State& state) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = clear;
  Vector<T> points(state.range(0));
  std::uint64_t destroyed = 0;
  for (auto _ : state) {
    points.resize(state.range(0));
    destroyed += points.size();
    call(points);
    destroyed -= points.size();
  }
  hotloop::check(state, destroyed);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{10, 1000, 100'000}});
}

BENCHMARK(time_clear<Implicit, clear_implicit>)
    ->Name("implicit")
    ->Apply(sweep);
BENCHMARK(time_clear<Defaulted, clear_defaulted>)
    ->Name("defaulted")
    ->Apply(sweep);
BENCHMARK(time_clear<Empty, clear_empty>)
    ->Name("empty")
    ->Apply(sweep);
BENCHMARK(time_clear<Elsewhere, clear_elsewhere>)
    ->Name("elsewhere")
    ->Apply(sweep);
// endregion
