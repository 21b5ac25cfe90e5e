#include <cstdio>
#include <future>
#include <mutex>
#include <thread>

int main() {
  std::mutex mutex;
  const std::lock_guard held(mutex);
  std::puts("before the join");
  std::thread([&] { const std::lock_guard wanted(mutex); }).join();
}
