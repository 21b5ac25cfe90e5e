// region: Set-up: distort(), the knob and the tables
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <type_traits>

constexpr int kLevels = 1 << 16;
constexpr int kSilence = kLevels / 2;

using Sample = std::uint16_t;
using Frame = std::array<Sample, 32 * 512>;  // 32 channels.
using Curve = std::array<Sample, kLevels>;

// Sixteen amplifiers in a row, each of which squashes the peaks a
// little. The result is never 0.
Sample distort(Sample sample, int drive) {
  int level = sample - kSilence;
  for (int stage = 0; stage < 16; ++stage) {
    level = level * 32'767 / (32'768 + std::abs(level) * drive / 64);
  }
  return level + kSilence;
}

void fill(Curve& curve, int from, int to, int drive) {
  for (int sample = from; sample < to; ++sample) {
    curve[sample] = distort(sample, drive);
  }
}

void look_up(const Curve& curve, Frame& frame) {
  for (Sample& sample : frame) {
    sample = curve[sample];
  }
}
// endregion

constexpr int kHold = 50;     // Frames between turns of the knob.
constexpr int kPeak = 4'096;  // The loudest sample, of 32,768.

int drive_at(int time) {
  return 1 + time / kHold % 8;
}

// Works out every sample.
struct Direct {
  void process(Frame& frame, int time) {
    for (Sample& sample : frame) {
      sample = distort(sample, drive_at(time));
    }
  }
};

// Works out every possible answer whenever the knob turns.
struct Table {
  Curve curve;

  void process(Frame& frame, int time) {
    if (time % kHold == 0) {
      fill(curve, 0, kLevels, drive_at(time));
    }
    look_up(curve, frame);
  }
};

// region: Lazy: works out each answer when it is first needed
struct Lazy {
  Curve curve;

  void process(Frame& frame, int time) {
    if (time % kHold == 0) {
      curve.fill(0);  // 0 stands for "not known yet".
    }
    for (Sample& sample : frame) {
      if (curve[sample] == 0) {
        curve[sample] = distort(sample, drive_at(time));
      }
      sample = curve[sample];
    }
  }
};
// endregion

// region: Ahead: builds a slice of the next table in every frame
struct Ahead {
  Curve curves[2];

  // The first table is built before the music starts.
  Ahead() { fill(curves[0], 0, kLevels, drive_at(0)); }

  void process(Frame& frame, int time) {
    const int now = time / kHold % 2;
    const int slice = time % kHold;
    fill(curves[1 - now], kLevels * slice / kHold,
         kLevels * (slice + 1) / kHold, drive_at(time + kHold));
    look_up(curves[now], frame);
  }
};
// endregion

// region: Timing: 100 frames, each with a stopwatch of its own
constexpr int kFrames = 100;

// Stands for the rest of a frame's work, which is the same for all
// four programs. It also makes even the quickest frame long enough
// for a browser's clock to time.
std::uint64_t play(const Frame& frame, std::uint64_t heard) {
  for (const Sample sample : frame) {
    heard = hotloop::mix(heard + sample);
  }
  return heard;
}

using Recording = std::array<Frame, 8>;

Recording record(int peak) {
  hotloop::Random random;
  Recording recording;
  for (Frame& frame : recording) {
    for (Sample& sample : frame) {
      sample = kSilence - peak + random.below(2 * peak);
    }
  }
  return recording;
}

template <class Program>
void time_frames(benchmark::State& state) {
  const auto recording = hotloop::cached(record, kPeak);
  const auto program = std::make_unique<Program>();
  hotloop::Latencies latencies;
  std::uint64_t heard = 0;
  int time = 0;
  for (auto _ : state) {
    for (const int end = time + kFrames; time < end; ++time) {
      latencies.time([&] {
        Frame frame = (*recording)[time % recording->size()];
        program->process(frame, time);
        heard = play(frame, heard);
        benchmark::DoNotOptimize(heard);
      });
    }
  }
  state.SetItemsProcessed(state.iterations() * kFrames);
  latencies.report(state);
  state.counters["kept_bytes"] =
      std::is_empty_v<Program> ? 0 : sizeof(Program);
  hotloop::check(state, heard);
}

BENCHMARK(time_frames<Direct>)->Name("direct");
BENCHMARK(time_frames<Table>)->Name("table");
BENCHMARK(time_frames<Lazy>)->Name("lazy");
BENCHMARK(time_frames<Ahead>)->Name("ahead");
// endregion
