// The day of ch09/fragmentation, with glibc's real allocator.
#include <malloc.h>

#include <cstdio>
#include <memory>
#include <random>
#include <vector>

void report(const char* when) {
  const struct mallinfo2 heap = mallinfo2();
  std::printf("%-22s in use %3zu MiB, heap %3zu MiB\n", when,
              heap.uordblks >> 20, heap.arena >> 20);
}

int main() {
  std::mt19937 random;
  std::vector<std::unique_ptr<char[]>> files(40'000);
  for (auto& file : files) {
    file = std::make_unique<char[]>(1024 + random() % 3072);
  }
  report("thumbnails loaded:");

  for (auto& file : files) {
    if (random() % 4 != 0) {
      file.reset();
    }
  }
  report("three in four evicted:");

  std::vector<std::unique_ptr<char[]>> photographs(1100);
  for (auto& photograph : photographs) {
    photograph = std::make_unique<char[]>(64 * 1024);
  }
  report("photographs loaded:");
}
