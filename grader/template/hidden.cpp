// Compiled after tests.cpp, whose helpers it uses. Learners see only
// the names.
void hotloop::hidden_tests(Cases& cases) {
  cases.add("the largest value", make_input({65535, 255, 0}));
  cases.add("at random",
            make_input(random_values(cases.random, 1000, 1 << 16)));
}
