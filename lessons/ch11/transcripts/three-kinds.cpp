// One question of each kind that the standard leaves open.
#include <climits>
#include <cstdio>

int next_ticket() {
  static int last = 0;
  return ++last;
}

bool grows(int x) {
  return x + 1 > x;
}

int main() {
  const char byte = static_cast<char>(200);
  const volatile int largest = INT_MAX;
  std::printf("char: %d   ", byte);
  std::printf("tickets: %d %d   ", next_ticket(), next_ticket());
  std::printf("grows: %s\n", grows(largest) ? "yes" : "no");
}
