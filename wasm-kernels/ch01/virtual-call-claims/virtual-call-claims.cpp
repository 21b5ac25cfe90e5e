// region: Set-up: work(), which takes as many steps as it is told
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <memory>
#include <vector>

template <class Object>
using Objects = std::vector<std::unique_ptr<Object>>;

// Too many for the processor to learn their order by heart.
constexpr int kCount = 1 << 15;

// A step is a shift, an exclusive or and a multiplication.
inline std::uint32_t work(std::uint32_t value, int steps) {
  do {
    value = (value ^ (value >> 15)) * 0x9e3779b1;
  } while (--steps > 0);
  return value;
}
// endregion

struct Plain {
  std::uint32_t value;
  std::uint32_t score(int steps) const { return work(value, steps); }
};

struct Base {
  virtual ~Base() = default;
  virtual std::uint32_t score(int steps) const = 0;
};

template <int kKind>
struct Derived : Base {
  std::uint32_t value;
  std::uint32_t score(int steps) const override {
    return work(value + kKind, steps);
  }
};

// The loop that is timed, with Plain or Base as the Object.
template <class Object>
[[gnu::noinline]] std::uint32_t total(const Objects<Object>& objects,
                                      int steps) {
  std::uint32_t sum = 0;
  for (const auto& object : objects) {
    sum += object->score(steps);
  }
  return sum;
}

// region: Timing: plain objects, one derived class, and four
Objects<Plain> make_plain(int count, int /*kinds*/) {
  Objects<Plain> objects(count);
  for (int i = 0; i < count; ++i) {
    objects[i] = std::make_unique<Plain>();
    objects[i]->value = i;
  }
  return objects;
}

// Each kind has code of its own, and all give the same score.
template <int kKind>
std::unique_ptr<Base> make_one(std::uint32_t value) {
  auto object = std::make_unique<Derived<kKind>>();
  object->value = value - kKind;
  return object;
}

Objects<Base> make_derived(int count, int kinds) {
  constexpr decltype(&make_one<0>) kMakers[] = {
      make_one<0>, make_one<1>, make_one<2>, make_one<3>};
  [[maybe_unused]] hotloop::Random random;
  Objects<Base> objects(count);
  for (int i = 0; i < count; ++i) {
    const int kind = random.below(kinds);
    objects[i] = kMakers[kind](i);
  }
  return objects;
}

template <auto make, int kKinds>
void time_total(benchmark::State& state) {
  const auto objects = hotloop::cached(make, kCount, kKinds);
  std::uint32_t sum = 0;
  for (auto _ : state) {
    sum = total(*objects, state.range(0));
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * kCount);
  hotloop::check(state, sum);
}

const std::vector<std::int64_t> kSteps = {1, 4, 16, 64, 256};

BENCHMARK(time_total<make_plain, 1>)
    ->Name("plain")
    ->ArgsProduct({kSteps});
BENCHMARK(time_total<make_derived, 1>)
    ->Name("virtual")
    ->ArgsProduct({kSteps});
BENCHMARK(time_total<make_derived, 4>)
    ->Name("virtual_mixed")
    ->ArgsProduct({kSteps});
// endregion
