// Each count is within the compiler's limit on steps, but there are thirty thousand of them.
#include <utility>

constexpr int count_up(int from) {
  for (int i = 0; i < 100'000; ++i) {
    ++from;
  }
  return from;
}

template <int... kStarts>
constexpr int all[] = {std::integral_constant<int, count_up(kStarts)>::value...};

template <int... kStarts>
int first(std::integer_sequence<int, kStarts...>) {
  return all<kStarts...>[0];
}

int main() {
  return first(std::make_integer_sequence<int, 30'000>());
}
