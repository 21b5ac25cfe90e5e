// Includes nothing: all that it uses comes from the browser's precompiled header.
void leaning(benchmark::State& state) {
  std::map<std::string, std::tuple<int, uint64_t>> table{{"a", {1, 2}}};
  std::vector<int> values(8);
  std::iota(values.begin(), values.end(), 0);
  std::shuffle(values.begin(), values.end(), std::mt19937(1));
  for (auto _ : state) {
    benchmark::DoNotOptimize(std::popcount(table.size()) + sqrt(2.0));
  }
  hotloop::check(state, std::accumulate(values.begin(), values.end(), 0));
}
BENCHMARK(leaning);
