#include <thread>

int depth(volatile int level) {
  return level < 0 ? 0 : depth(level + 1) + level;
}

int main() {
  std::thread([] { depth(0); }).join();
}
