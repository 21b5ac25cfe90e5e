void hotloop::workload(Cases& cases) {
  Values values(1000);
  for (std::uint32_t& value : values) {
    value = cases.random.below(1'000'000);
  }
  cases.add("a thousand", Fields().set("values", values));
}
