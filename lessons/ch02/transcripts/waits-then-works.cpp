// Sleeps for half a second, and then keeps two threads busy.
#include <hotloop.h>

#include <chrono>
#include <cstdint>
#include <future>
#include <thread>

std::uint64_t work(std::uint64_t key) {
  for (int i = 0; i < 100'000'000; ++i) {
    key = hotloop::mix(key + 1);
  }
  return key;
}

int main() {
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  auto other = std::async(std::launch::async, work, 1);
  const std::uint64_t mine = work(2);
  return mine == other.get();
}
