// region: Set-up: Event, and 32 classes derived from it
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

constexpr int kKinds = 32;

struct Event {
  virtual ~Event() = default;
  virtual std::uint32_t cost() const = 0;

  int kind = 0;
  std::uint32_t size = 0;
};

// Each class has a few instructions of its own.
template <int kKind>
struct Kind : Event {
  std::uint32_t cost() const override {
    return std::rotl(size, kKind) / (2 * kKind + 3);
  }
};
// endregion

// Each of these templates writes out 32 ifs, one after another:
// if it is of kind 0..., else if it is of kind 1..., and so on.
template <int kKind = 0>
[[gnu::always_inline]] inline std::uint32_t by_field(const Event& e) {
  if (e.kind == kKind) {
    return static_cast<const Kind<kKind>&>(e).Kind<kKind>::cost();
  }
  if constexpr (kKind + 1 < kKinds) {
    return by_field<kKind + 1>(e);
  }
  return 0;
}

template <int kKind = 0>
[[gnu::always_inline]] inline std::uint32_t by_cast(const Event& e) {
  if (const auto* exact = dynamic_cast<const Kind<kKind>*>(&e)) {
    return exact->Kind<kKind>::cost();  // Not a virtual call.
  }
  if constexpr (kKind + 1 < kKinds) {
    return by_cast<kKind + 1>(e);
  }
  return 0;
}

std::uint32_t field_ladder(const Event& e) {
  return by_field(e);
}
std::uint32_t cast_ladder(const Event& e) {
  return by_cast(e);
}
std::uint32_t virtual_call(const Event& e) {
  return e.cost();
}

// region: Timing: events of 1 to 32 kinds, in random order
using Events = std::vector<std::unique_ptr<Event>>;

// Too many for the processor to learn their order by heart.
constexpr int kEvents = 1 << 15;

template <int... kAll>
Event* make_event(int kind, std::integer_sequence<int, kAll...>) {
  Event* event = nullptr;
  ((event = kind == kAll ? new Kind<kAll> : event), ...);
  event->kind = kind;
  return event;
}

Events make_events(int kinds) {
  hotloop::Random random;
  Events events(kEvents);
  for (int i = 0; i < kEvents; ++i) {
    const int kind = random.below(kinds);
    events[i].reset(
        make_event(kind, std::make_integer_sequence<int, kKinds>()));
    events[i]->size = random.next();
  }
  return events;
}

template <auto cost>
void time_costs(benchmark::State& state) {
  const auto events = hotloop::cached(make_events, state.range(0));
  std::uint32_t total = 0;
  for (auto _ : state) {
    total = 0;
    for (const auto& event : *events) {
      total += cost(*event);
    }
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * kEvents);
  hotloop::check(state, total);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 2, 8, kKinds}});
}

BENCHMARK(time_costs<virtual_call>)->Name("virtual")->Apply(sweep);
BENCHMARK(time_costs<field_ladder>)
    ->Name("field_ladder")
    ->Apply(sweep);
BENCHMARK(time_costs<cast_ladder>)->Name("cast_ladder")->Apply(sweep);
// endregion
