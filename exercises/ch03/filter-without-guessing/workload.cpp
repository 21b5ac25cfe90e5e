// Compiled after tests.cpp, whose helpers it uses.
void hotloop::workload(Cases& cases) {
  constexpr std::uint32_t kCount = 1 << 20;
  Readings readings = noise(cases.random, kCount);
  for (std::uint32_t i = kCount / 16 * 15; i < kCount; ++i) {
    readings[i] -= 990;
  }
  cases.add("half pass, and then hardly any",
            make_input(readings, 0, kCount / 2));
}
