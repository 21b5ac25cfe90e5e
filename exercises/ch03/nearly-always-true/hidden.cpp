// Compiled after tests.cpp, whose helpers it uses.
void hotloop::hidden_tests(Cases& cases) {
  // Each amount is a bit of its own, so a wrong total shows which
  // sale was misjudged.
  std::vector<Sale> every_kind;
  for (int kind = 0; kind < 16; ++kind) {
    const auto bit = [kind](int which) {
      return static_cast<std::uint8_t>(kind >> which & 1);
    };
    every_kind.push_back({static_cast<std::uint16_t>(1 << kind),
                          bit(0), bit(1), bit(2), bit(3)});
  }
  cases.add("every combination", make_input(every_kind, {0, 1}));
  cases.add(
      "large flags",
      make_input({{1, 0, 128, 128, 1}, {2, 0, 255, 1, 256}}, {128}));
  cases.add(
      "the edges of the table",
      make_input(
          {{1, 1, 1, 0, 1}, {2, 2, 1, 0, 1}, {4, 65535, 1, 0, 1}},
          {1, 0}));
  cases.add("no shops",
            make_input({{1, 0, 1, 0, 1}, {2, 7, 0, 1, 1}}, {}));
  cases.add("a total past 32 bits",
            make_input(std::vector<Sale>(70'001, {65535, 0, 1, 0, 1}),
                       {1}));
  cases.add(
      "an odd number of sales",
      usual_day(cases.random, 1001 + 2 * cases.random.below(500)));
}
