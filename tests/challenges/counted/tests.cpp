#include <hotloop_challenge.h>

using Values = std::vector<std::uint32_t>;

void hotloop::judge(const Fields& input, const Fields& output, Verdict& verdict) {
  std::uint64_t sum = 0;
  for (const std::uint32_t value : input.array<std::uint32_t>("values")) {
    sum += value;
  }
  verdict.expect("sum", sum);
  verdict.count("allocations", output.value<std::uint64_t>("allocations"));
}

void hotloop::public_tests(Cases& cases) {
  cases.add("three", Fields().set("values", Values{1, 2, 3}));
  cases.add("none", Fields().set("values", Values{}));
}
