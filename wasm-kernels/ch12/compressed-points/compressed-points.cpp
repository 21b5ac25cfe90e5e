// region: Set-up: a laser scan, and how each design stores it
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <vector>

constexpr int kPoints = 4'000'000;
constexpr int kBlock = 256;

template <class Millimetres>
struct Coloured {
  Millimetres x, y, z;
  std::uint8_t colour;
};
using Point = Coloured<std::int32_t>;   // 16 bytes
using Offset = Coloured<std::int16_t>;  // 8 bytes
using Step = Coloured<std::int8_t>;     // 4 bytes

template <class T>
Point operator+(Point from, Coloured<T> by) {
  return {from.x + by.x, from.y + by.y, from.z + by.z, by.colour};
}

template <class T>
Coloured<T> difference(Point from, Point to) {
  return {T(to.x - from.x), T(to.y - from.y), T(to.z - from.z),
          to.colour};
}

// Each point is within 100 mm of the last along each axis, so no
// Step or Offset overflows. A real format needs an escape for jumps.
void scan(auto keep) {
  hotloop::Random random;
  const auto near = [&] {
    return std::int8_t(int(random.below(201)) - 100);
  };
  Point last{};
  for (int i = 0; i < kPoints; ++i) {
    const Point next = last + Step{near(), near(), near(),
                                   std::uint8_t(random.below(256))};
    keep(i % kBlock == 0, last, next);
    last = next;
  }
}

struct Whole {
  Whole() {
    points.reserve(kPoints);
    scan([&](bool, Point, Point next) { points.push_back(next); });
  }
  double bytes() const { return sizeof(Point) * points.size(); }

  std::vector<Point> points;
};

// Each block has a whole point as its base. A point is kept as its
// difference from that base or, if chained, from the point before.
template <class T, bool kChained>
struct Blocks {
  Blocks() {
    small.reserve(kPoints);
    scan([&](bool starts_block, Point last, Point next) {
      if (starts_block) {
        bases.push_back(last);
      }
      small.push_back(
          difference<T>(kChained ? last : bases.back(), next));
    });
  }
  double bytes() const {
    return sizeof(Point) * bases.size() +
           sizeof(small[0]) * small.size();
  }

  std::vector<Point> bases;
  std::vector<Coloured<T>> small;
};
// endregion

// Promises a reference, so a whole Point must exist in memory.
struct ByReference : Whole {
  const Point& operator[](unsigned i) const { return points[i]; }
};

// Promises a value, which it can put together on demand.
struct ByValue : Blocks<std::int16_t, false> {
  Point operator[](unsigned i) const {
    return bases[i / kBlock] + small[i];
  }
};

// Promises only a run of points, so each can build on the last.
struct ByStream : Blocks<std::int8_t, true> {
  void read(unsigned first, unsigned last, auto visit) const {
    Point point = bases[first / kBlock];
    for (unsigned i = first - first % kBlock; i < first; ++i) {
      point = point + small[i];
    }
    for (unsigned i = first; i < last; ++i) {
      point = point + small[i];
      visit(point);
    }
  }
};

// region: Timing: runs of points, each from a random place
template <class Cloud>
Cloud make_cloud(int) {
  return {};
}

template <class Cloud>
std::uint32_t add_up(const Cloud& cloud, unsigned first,
                     unsigned last) {
  std::uint32_t sum = 0;
  const auto visit = [&](const Point& point) {
    sum += (point.x ^ point.y) + (point.z ^ point.colour);
  };
  if constexpr (requires { cloud[first]; }) {
    for (unsigned i = first; i < last; ++i) {
      visit(cloud[i]);
    }
  } else {
    cloud.read(first, last, visit);
  }
  return sum;
}

template <class Cloud>
void time_reads(benchmark::State& state) {
  constexpr unsigned kReads = 16'384;
  const auto cloud = hotloop::cached(make_cloud<Cloud>, 0);
  const auto run = static_cast<unsigned>(state.range(0));
  hotloop::Random random;
  std::uint32_t sum = 0;
  for (auto _ : state) {
    for (unsigned done = 0; done < kReads; done += run) {
      const unsigned first = random.below(kPoints - run);
      sum += add_up(*cloud, first, first + run);
    }
    benchmark::DoNotOptimize(sum);
  }
  state.counters["cloud_bytes"] = cloud->bytes();
  state.SetItemsProcessed(state.iterations() * kReads);
  hotloop::check(state, sum);
}

void runs(benchmark::Benchmark* sweep) {
  sweep->Arg(1)->Arg(128)->Arg(16'384);
}

BENCHMARK(time_reads<ByReference>)->Name("reference")->Apply(runs);
BENCHMARK(time_reads<ByValue>)->Name("value")->Apply(runs);
BENCHMARK(time_reads<ByStream>)->Name("stream")->Apply(runs);
// endregion
