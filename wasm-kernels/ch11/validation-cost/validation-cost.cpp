// region: Set-up: boxes that do not overlap, and lines between them
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <vector>

struct Point {
  int x, y;
};

struct Box {
  int left, top, right, bottom;

  bool holds(Point point) const {
    return point.y >= top && point.y <= bottom && point.x >= left &&
           point.x <= right;
  }
};

struct Line {
  Point from, to;
};

using Boxes = std::vector<Box>;

struct Drawing {
  Boxes boxes;
  std::vector<Line> lines;
};

// The numbers of the two boxes that a line joins.
struct Edge {
  int first = -1, second = -1;

  void add(int box) { (first < 0 ? first : second) = box; }
};

constexpr Edge kMalformed;

bool touches(const Line& line, const Box& box) {
  return box.holds(line.from) || box.holds(line.to);
}

Drawing make_drawing(std::int64_t count) {
  hotloop::Random random;
  Drawing drawing;
  for (int i = 0; i < count; ++i) {
    const int x = i % 64 * 10, y = i / 64 * 10;
    drawing.boxes.push_back({x, y, x + 8, y + 8});
  }
  while (drawing.lines.size() < 256) {
    const auto from = random.below(count), to = random.below(count);
    const Box a = drawing.boxes[from], b = drawing.boxes[to];
    if (from != to) {
      drawing.lines.push_back({{a.left, a.top}, {b.right, b.top}});
    }
  }
  return drawing;
}
// endregion

// Accepts any line, and says so if it does not touch two boxes.
Edge validating(const Line& line, const Boxes& boxes) {
  Edge edge;
  int hits = 0;
  for (int i = 0; i < std::ssize(boxes); ++i) {
    if (touches(line, boxes[i])) {
      edge.add(i);
      ++hits;
    }
  }
  return hits == 2 ? edge : kMalformed;
}

// Precondition: the line touches no more than two boxes.
Edge trusting(const Line& line, const Boxes& boxes) {
  Edge edge;
  int hits = 0;
  for (int i = 0; i < std::ssize(boxes); ++i) {
    if (touches(line, boxes[i])) {
      edge.add(i);
      if (++hits == 2) {
        return edge;
      }
    }
  }
  return kMalformed;  // Too few: this check costs nothing.
}

// region: Timing: turn each of 256 lines into an edge
template <auto join>
void time_graph(benchmark::State& state) {
  const auto drawing = hotloop::cached(make_drawing, state.range(0));
  std::vector<int> graph;
  for (auto _ : state) {
    graph.clear();
    for (const Line& line : drawing->lines) {
      const Edge edge = join(line, drawing->boxes);
      graph.push_back(edge.first);
      graph.push_back(edge.second);
    }
    benchmark::DoNotOptimize(graph);
  }
  state.SetItemsProcessed(state.iterations() * drawing->lines.size());
  hotloop::check(state, graph);
}

void sweep(benchmark::Benchmark* lab) {
  lab->RangeMultiplier(4)->Range(16, 4096);
}

BENCHMARK(time_graph<validating>)->Name("validating")->Apply(sweep);
BENCHMARK(time_graph<trusting>)->Name("trusting")->Apply(sweep);
// endregion
