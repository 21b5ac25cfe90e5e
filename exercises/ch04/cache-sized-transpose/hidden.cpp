// Compiled after tests.cpp, whose helpers it uses.
void hotloop::hidden_tests(Cases& cases) {
  Random& random = cases.random;
  cases.add("no pixels", random_image(random, 0, 7));
  cases.add("one pixel", random_image(random, 1, 1));
  cases.add("one column", random_image(random, 1, 300));
  cases.add("just past a power of two",
            random_image(random, 129, 257));
  cases.add("just short of a power of two",
            random_image(random, 255, 63));
  cases.add("wider than the timed image",
            random_image(random, 5000, 9));
  const std::uint32_t width = 1 + random.below(400);
  cases.add("sides at random",
            random_image(random, width, 1 + random.below(400)));
}
