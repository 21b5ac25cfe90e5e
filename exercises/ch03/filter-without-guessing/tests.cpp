#include <hotloop_challenge.h>

#include <vector>

using Readings = std::vector<std::int16_t>;

// `room` is the size of `kept`.
hotloop::Fields make_input(const Readings& readings,
                           std::int16_t threshold,
                           std::uint32_t room) {
  return hotloop::Fields()
      .set("readings", readings)
      .set("threshold", threshold)
      .set("room", room);
}

// From -1000 to 999.
Readings noise(hotloop::Random& random, std::size_t count) {
  Readings readings(count);
  for (std::int16_t& reading : readings) {
    reading = static_cast<int>(random.below(2000)) - 1000;
  }
  return readings;
}

void hotloop::judge(const Fields& input, const Fields&,
                    Verdict& verdict) {
  const auto threshold = input.value<std::int16_t>("threshold");
  Readings loud;
  for (const std::int16_t reading :
       input.array<std::int16_t>("readings")) {
    if (reading > threshold) {
      loud.push_back(reading);
    }
  }
  loud.resize(std::min<std::size_t>(
      loud.size(), input.value<std::uint32_t>("room")));
  verdict.expect("kept", loud);
}

void hotloop::public_tests(Cases& cases) {
  cases.add("some pass", make_input({3, 9, -4, 12, 1, 7}, 5, 6));
  cases.add("equal is not above", make_input({5, 6, 5, 4}, 5, 4));
  cases.add("none pass", make_input({1, 2, 3}, 5, 3));
  cases.add("no readings", make_input({}, 0, 4));
  cases.add("kept is just large enough",
            make_input({8, 9, 1, 2}, 5, 2));
  cases.add("a thousand at random",
            make_input(noise(cases.random, 1000), 0, 1000));
}
