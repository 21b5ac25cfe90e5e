// Compiled after tests.cpp, whose helpers it uses.
void hotloop::workload(Cases& cases) {
  cases.add("half a million keys",
            make_input(random_keys(cases.random, 1 << 19), 2));
}
