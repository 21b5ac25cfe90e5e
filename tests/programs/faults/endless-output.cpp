#include <cstdio>

int main() {
  for (;;) {
    std::puts("All work and no play makes for a very long and a very dull stream of output.");
  }
}
