// Compiled after tests.cpp, whose helpers it uses.
void hotloop::workload(Cases& cases) {
  cases.add("a page", random_image(cases.random, 1024, 2048));
}
