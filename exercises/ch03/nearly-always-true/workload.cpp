// Compiled after tests.cpp, whose helpers it uses.
void hotloop::workload(Cases& cases) {
  cases.add("a busy day", usual_day(cases.random, 1 << 18));
}
