void hotloop::hidden_tests(Cases& cases) {
  cases.add("large", Fields().set("values", Values{4'000'000'007, 4'000'000'009}));
}
