// Uses all that a run could leak: workers, and memory that has really been touched.
#include <cstdio>
#include <thread>
#include <vector>

int main() {
  std::vector<char> bytes(40 << 20, 1);
  std::thread first([&] { ++bytes.front(); });
  std::thread second([&] { ++bytes.back(); });
  first.join();
  second.join();
  std::printf("%d", bytes.front() + bytes.back());
}
