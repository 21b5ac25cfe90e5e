#include <hotloop_challenge.h>

#include <vector>

using Values = std::vector<std::uint16_t>;

hotloop::Fields make_input(const Values& values) {
  return hotloop::Fields().set("values", values);
}

Values random_values(hotloop::Random& random, std::size_t count,
                     std::uint32_t limit) {
  Values values(count);
  for (std::uint16_t& value : values) {
    value = random.below(limit);
  }
  return values;
}

// Says what the output for any input must be. Learners see this file,
// so keep it plain.
void hotloop::judge(const Fields& input, const Fields&,
                    Verdict& verdict) {
  const auto given = input.array<std::uint16_t>("values");
  Values values(given.begin(), given.end());
  std::sort(values.begin(), values.end());
  const std::uint32_t distinct =
      std::unique(values.begin(), values.end()) - values.begin();
  verdict.expect("distinct", distinct);
}

void hotloop::public_tests(Cases& cases) {
  cases.add("a repeat", make_input({3, 1, 3}));
  cases.add("no values", make_input({}));
}
