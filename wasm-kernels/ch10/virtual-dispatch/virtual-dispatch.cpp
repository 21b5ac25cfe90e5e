// region: Set-up: Filter, and hidden_louder() with its body hidden
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>

using Sample = std::uint32_t;
using Block = std::array<Sample, 1024>;

inline Sample louder(Sample sample) {
  return sample + sample / 4;
}

[[gnu::weak]] Sample hidden_louder(Sample sample) {
  return louder(sample);
}

struct Filter {
  virtual ~Filter() = default;
  virtual Sample apply(Sample sample) const = 0;
};

// Two more filters, so that there is a real choice to make.
struct Softer final : Filter {
  Sample apply(Sample sample) const override { return sample / 2; }
};

struct Inverted final : Filter {
  Sample apply(Sample sample) const override { return ~sample; }
};

enum class Kind { kLouder, kSofter, kInverted };

inline Sample apply_kind(Kind kind, Sample sample) {
  switch (kind) {
    case Kind::kLouder:
      return louder(sample);
    case Kind::kSofter:
      return sample / 2;
    default:
      return ~sample;
  }
}
// endregion

struct Louder final : Filter {
  Sample apply(Sample s) const override { return louder(s); }
};

void by_virtual(Block& block, const Filter& filter) {
  for (Sample& sample : block) {
    sample = filter.apply(sample);
  }
}

// The same loop, but the parameter's class is final.
void by_final(Block& block, const Louder& filter) {
  for (Sample& sample : block) {
    sample = filter.apply(sample);
  }
}

// Nothing virtual: an ordinary call to another file.
void by_direct(Block& block) {
  for (Sample& sample : block) {
    sample = hidden_louder(sample);
  }
}

// Chosen while the program runs, by a switch with three cases.
void by_switch(Block& block, Kind kind) {
  for (Sample& sample : block) {
    sample = apply_kind(kind, sample);
  }
}

// region: Timing: the same filter, reached in four ways
template <auto function, class... Choice>
void time_block(benchmark::State& state, const Choice&... choice) {
  // Volatile, so that the function is not inlined here.
  const volatile auto call = function;
  hotloop::Random random;
  Block block;
  for (Sample& sample : block) {
    sample = random.below(1 << 16);
  }
  for (auto _ : state) {
    call(block, choice...);
  }
  state.SetItemsProcessed(state.iterations() * block.size());
  hotloop::check(state, block);
}

void time_virtual(benchmark::State& state) {
  time_block<by_virtual>(state, Louder());
}

void time_direct(benchmark::State& state) {
  time_block<by_direct>(state);
}

void time_switch(benchmark::State& state) {
  time_block<by_switch>(state, Kind::kLouder);
}

void time_final(benchmark::State& state) {
  time_block<by_final>(state, Louder());
}

BENCHMARK(time_virtual)->Name("virtual");
BENCHMARK(time_direct)->Name("direct");
BENCHMARK(time_switch)->Name("switch");
BENCHMARK(time_final)->Name("final");
// endregion
