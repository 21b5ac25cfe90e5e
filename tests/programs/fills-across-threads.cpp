// One thread allocates, and another that is already running fills that memory.
#include <cstdio>
#include <cstring>
#include <future>
#include <thread>

int main() {
  constexpr std::size_t kBytes = 48 << 20;
  char* const block = std::async(std::launch::async, [] { return new char[kBytes]; }).get();
  std::memset(block, 7, kBytes);
  std::printf("%d on %u", *static_cast<volatile char*>(block + kBytes - 1),
              std::thread::hardware_concurrency());
}
