// Compiled after tests.cpp, whose helpers it uses.
void hotloop::hidden_tests(Cases& cases) {
  Random& random = cases.random;
  cases.add("all pass", make_input(noise(random, 777), -1001, 777));
  cases.add("no room at all", make_input(noise(random, 40), 0, 0));
  cases.add("kept fills up early", make_input(noise(random, 5000), 0,
                                              1 + random.below(900)));
  cases.add("the highest threshold",
            make_input({32767, -32768, 0, 32767}, 32767, 4));
  cases.add("the lowest threshold",
            make_input({32767, -32768, 0, -32767}, -32768, 4));
  for (const std::uint32_t count : {1, 7, 33, 1021}) {
    cases.add("an odd length, " + std::to_string(count),
              make_input(noise(random, count), -300, count));
  }
}
