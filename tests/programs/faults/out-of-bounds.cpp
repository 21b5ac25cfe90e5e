#include <thread>
#include <vector>

int main() {
  std::vector<int> values(4);
  volatile int far = 1 << 29;
  std::thread([&] { static_cast<volatile int*>(values.data())[far] = 1; }).join();
}
