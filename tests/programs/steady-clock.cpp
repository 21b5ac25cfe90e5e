#include <chrono>
#include <cstdio>

int main() {
  int backwards = 0;
  auto last = std::chrono::steady_clock::now();
  for (int i = 0; i < 1'000'000; ++i) {
    const auto now = std::chrono::steady_clock::now();
    backwards += now < last;
    last = now;
  }
  std::printf("%d steps backwards", backwards);
}
