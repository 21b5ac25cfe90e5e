// Natively this is fine. It clashes only with headers that it never asked for.
#include <cstdio>

using namespace std;

int deque = 4;

int main() {
  printf("%d", deque);
}
