#include <benchmark/benchmark.h>

int main() {
  for (;;) {
    benchmark::DoNotOptimize(new char[64 << 20]);
  }
}
