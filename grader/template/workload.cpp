// What is timed. It must come from cases.random, so that no two
// rounds have the same answer, and should take the starter 10 to 50
// ms.
void hotloop::workload(Cases& cases) {
  const std::uint32_t limit = 50'000 + cases.random.below(10'000);
  cases.add("many repeats",
            make_input(random_values(cases.random, 200'000, limit)));
}
