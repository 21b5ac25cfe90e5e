// Seeded operands for vector instructions, rich in the values at which they change behaviour.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

inline std::uint64_t mixed(std::uint64_t hash, const void* bytes, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    hash = (hash ^ hash >> 29 ^ static_cast<const unsigned char*>(bytes)[i]) * 0x100000001b3 + 1;
  }
  return hash;
}

struct alignas(32) Block {
  unsigned char bytes[32];

  template <class Lane>
  void set(int lane, Lane value) {
    std::memcpy(bytes + lane * sizeof value, &value, sizeof value);
  }
};

class Inputs {
 public:
  explicit Inputs(int round) : kind_(round % 10), state_(round) {}

  std::uint64_t below(std::uint64_t limit) { return next() % limit; }

  Block block() {
    switch (kind_) {
      case 0:
        return fill([&] { return integer<std::uint8_t>(); });
      case 1:
        return fill([&] { return integer<std::uint16_t>(); });
      case 2:
        return fill([&] { return integer<std::uint32_t>(); });
      case 3:
        return fill([&] { return integer<std::uint64_t>(); });
      case 4:
        return fill([&] { return real<float>(); });
      case 5:
        return fill([&] { return real<double>(); });
      case 6:
        return fill([&] { return char(below(24) ? 'a' + below(2) : 0); });
      default:
        return fill([&] { return next(); });
    }
  }

  void operands(Block* three) {
    for (int i = 0; i < 3; ++i) {
      three[i] = block();
    }
    if (below(8) == 0) {
      three[1] = three[0];
    }
    if (kind_ == 8) {
      near_ties<float>(three);
    } else if (kind_ == 9) {
      near_ties<double>(three);
    }
  }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    for (int i = 0; i < 2; ++i) {
      bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9;
    }
    return bits ^ bits >> 31;
  }

  template <class Make>
  Block fill(Make make) {
    Block block;
    for (unsigned i = 0; i < sizeof block / sizeof make(); ++i) {
      block.set(i, make());
    }
    return block;
  }

  template <class Lane>
  Lane integer() {
    const Lane top = Lane(1) << (8 * sizeof(Lane) - 1);
    const Lane choices[] = {0, 1, Lane(-1), top, Lane(top - 1), Lane(below(70)), Lane(next())};
    return choices[below(7)];
  }

  template <class Real>
  Real real() {
    using Limits = std::numeric_limits<Real>;
    const Real fraction = Real(next()) * Real(0x1p-64);
    const Real choices[] = {0,
                            Limits::infinity(),
                            Limits::quiet_NaN(),
                            Limits::max(),
                            Limits::min(),
                            Limits::denorm_min(),
                            0x1p31,
                            Real(0x1p31 - 0.5),
                            Real(0x1p31 + 0.5),
                            0x1p63,
                            65519,
                            65520,
                            Real(below(9)) / 2,
                            fraction,
                            fraction * 1000,
                            std::ldexp(fraction, int(below(60)) - 30)};
    const Real size = choices[below(16)];
    return below(2) ? size : -size;
  }

  // Makes a * b + c cancel, or fall just beside a tie, where rounding twice gives the wrong answer.
  template <class Real>
  void near_ties(Block* three) {
    using Limits = std::numeric_limits<Real>;
    for (unsigned i = 0; i < sizeof(Block) / sizeof(Real); ++i) {
      const int scale = below(4) ? int(below(40)) - 20 : Limits::min_exponent - int(below(4));
      const Real step = Limits::epsilon() * Real(below(4));
      Real c = std::ldexp(1 + Real(below(1000)) * Limits::epsilon(), scale);
      const int power = std::max(scale, Limits::min_exponent - 1) - Limits::digits;
      Real a = std::ldexp(1 + step, power / 2), b = std::ldexp(1 - step, power - power / 2);
      if (below(4) == 0) {
        a = Real(next()) * Real(0x1p-64);
        b = c / a;
      }
      three[0].set(i, below(2) ? a : -a);
      three[1].set(i, b);
      three[2].set(i, below(2) ? c : -c);
    }
  }

  int kind_;
  std::uint64_t state_;
};
