// These calls compile on Linux because std::int64_t is `long` there.
#include <omp.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>

int main() {
  const std::int64_t count = 5'000'000'000;
  const std::size_t size = 7;
  const long clamped = std::clamp(count, 0L, 6L);
  const long explicitly = std::min<long>(count, 1LL);
  const std::size_t larger = std::max(size, std::uint64_t{1} << 40);
  std::printf("%ld %ld %ld %zu %d", long{std::min(count, -2L)}, clamped, explicitly, larger,
              omp_get_thread_num());
}
