#include <benchmark/benchmark.h>

void descend(int level) {
  char scratch[200'000];
  scratch[0] = 1;
  benchmark::DoNotOptimize(scratch);
  if (level >= 0) {
    descend(level + 1);
  }
  benchmark::DoNotOptimize(scratch);
}

int main() {
  descend(0);
}
