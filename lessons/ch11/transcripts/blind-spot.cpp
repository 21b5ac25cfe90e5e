// Reads through a reference that a growing vector has left behind.
#include <cstdio>
#include <vector>

int main() {
  std::vector<int> balances = {250};
  const int& first = balances[0];
  balances.push_back(40);
  std::printf("%s\n", first == 250 ? "Same" : "Different");
}
