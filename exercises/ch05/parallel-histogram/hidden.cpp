// Compiled after tests.cpp, whose helpers it uses.
void hotloop::hidden_tests(Cases& cases) {
  cases.add("no keys", make_input({}, 2));
  cases.add("one key", make_input(random_keys(cases.random, 1), 2));
  cases.add("seven threads",
            make_input(random_keys(cases.random, 100'003), 7));
  cases.add("one bin past 16 bits",
            make_input(Keys(150'001, cases.random.below(1000)), 3));
  for (int again = 1; again <= 3; ++again) {
    cases.add(
        "again and again, " + std::to_string(again),
        make_input(random_keys(cases.random, 50'000 + again), 2));
  }
}
