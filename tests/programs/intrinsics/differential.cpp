// Feeds seeded inputs through every intrinsic in cases.h, which tests/support/intrinsic-cases.ts
// writes, and prints a hash of each one's results.
#include <x86intrin.h>

#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "inputs.h"

// An argument that becomes whichever vector or number the intrinsic takes.
struct Any {
  Block* block;
  template <class Value>
  operator Value() const {
    Value value;
    std::memcpy(&value, block, sizeof value);
    return value;
  }
};

struct Pointer {
  void* address;
  template <class Pointee>
  operator Pointee*() const {
    return static_cast<Pointee*>(address);
  }
};

Block blocks[5], memory[8];
const Any a{blocks}, b{blocks + 1}, c{blocks + 2}, index32{blocks + 3}, index64{blocks + 4};
const Pointer aligned{memory + 4}, unaligned{memory[2].bytes + 3};
// A small number, for shift counts and the lengths of strings.
int n;
std::uint64_t hash;

[[gnu::noinline]] void mix(const void* bytes, std::size_t size) {
  hash = mixed(hash, bytes, size);
}

template <class Value>
void exact(Value value) {
  mix(&value, sizeof value);
}

// Which NaN an arithmetic instruction gives depends on the order that the compiler puts its
// operands in.
template <class Vector>
[[gnu::noinline]] void arithmetic(Vector lanes) {
  for (unsigned i = 0; i < sizeof lanes / sizeof lanes[0]; ++i) {
    exact(lanes[i] == lanes[i] ? lanes[i] : NAN);
  }
}

// Processors approximate a reciprocal to 12 bits, each in its own way.
template <class Vector>
void check_reciprocal(Vector lanes, Vector of, int power, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    const bool is_moderate = of[i] > 1e-30f && of[i] < 1e30f;
    exact(!is_moderate || std::abs(std::pow(lanes[i], power) * of[i] - 1) < 1e-3);
  }
}

void prepare(int round) {
  Inputs inputs(round);
  for (Block& block : memory) {
    block = inputs.block();
  }
  inputs.operands(blocks);
  for (int i = 0; i < 8; ++i) {
    blocks[3].set<std::int32_t>(i, int(inputs.below(17)) - 8);
    blocks[4].set<std::int64_t>(i / 2, int(inputs.below(17)) - 8);
  }
  n = inputs.below(4) ? int(inputs.below(20)) : int(inputs.below(90)) - 20;
}

struct Case {
  const char* name;
  void (*run)();
};

const Case kCases[] = {
#include "cases.h"
};

int main() {
  static std::uint64_t hashes[sizeof kCases / sizeof *kCases];
  for (int round = 0; round < 2000; ++round) {
    prepare(round);
    for (const Case& one : kCases) {
      hash = hashes[&one - kCases];
      one.run();
      hashes[&one - kCases] = hash;
    }
  }
  for (const Case& one : kCases) {
    std::printf("%s %016" PRIx64 "\n", one.name, hashes[&one - kCases]);
  }
}
