// Compiled after tests.cpp, whose helpers it uses.
void hotloop::workload(Cases& cases) {
  cases.add("a file of records",
            random_input(cases.random, 5000, 8, 10));
}
