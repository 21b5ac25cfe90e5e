// clang-format off
#include <cstdio>

int main() {
  // “These” are harmless in a comment.
  std::puts(“hello”);
}
