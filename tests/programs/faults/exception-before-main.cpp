#include <vector>

const int early = std::vector<int>().at(3);

int main() {}
