// Compiled after tests.cpp, whose helpers it uses.
void hotloop::hidden_tests(Cases& cases) {
  cases.add("no records", make_input("", "ab>c "));
  cases.add("no edits", make_input("ab\ncd\n", ""));
  cases.add("nothing matches",
            make_input("abc\ndef\n", "xy>z ba>q "));
  cases.add("a deletion makes a new pair",
            make_input("aabb\n", "ab> "));
  cases.add("everything grows",
            make_input(std::string(600, 'a') + "\n",
                       "aa>aaaaaaaaa aa>bcdefghijklmnop "));
  cases.add("everything vanishes",
            make_input(std::string(600, 'a') + "\naa\n", "aa> "));
  cases.add("two letters", random_input(cases.random, 300, 10, 2));
  cases.add("the whole alphabet",
            random_input(cases.random, 2000, 20, 26));
}
