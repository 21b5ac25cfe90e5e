#include <vector>

static int twice(int value) {
  return 2 * value;
}

[[gnu::noinline]] int thrice(int value) {
  return 3 * value;
}

int vectorises(const std::vector<int>& values) {
  int sum = 0;
  for (const int value : values) {
    sum += twice(value);
  }
  return sum;
}

int stays_scalar(const std::vector<int>& values) {
  int sum = 0;
  for (const int value : values) {
    sum += thrice(value);
  }
  return sum;
}

int main() {}
