#include <hotloop_challenge.h>

#include <cstring>
#include <vector>

using Pixels = std::vector<std::uint8_t>;

hotloop::Fields make_input(std::uint32_t width, std::uint32_t height,
                           const Pixels& from) {
  return hotloop::Fields()
      .set("width", width)
      .set("height", height)
      .set("from", from);
}

hotloop::Fields random_image(hotloop::Random& random,
                             std::uint32_t width,
                             std::uint32_t height) {
  Pixels pixels(width * height + 8);
  for (std::size_t i = 0; i < width * height; i += 8) {
    const std::uint64_t eight = random.next();
    std::memcpy(&pixels[i], &eight, 8);
  }
  pixels.resize(width * height);
  return make_input(width, height, pixels);
}

void hotloop::judge(const Fields& input, const Fields&,
                    Verdict& verdict) {
  const auto from = input.array<std::uint8_t>("from");
  const auto width = input.value<std::uint32_t>("width");
  const auto height = input.value<std::uint32_t>("height");
  Pixels to(from.size());
  for (std::uint32_t x = 0; x < width; ++x) {
    for (std::uint32_t y = 0; y < height; ++y) {
      to[x * height + y] = from[y * width + x];
    }
  }
  verdict.expect("to", to);
}

void hotloop::public_tests(Cases& cases) {
  cases.add("three by two", make_input(3, 2, {1, 2, 3, 4, 5, 6}));
  cases.add("two by three", make_input(2, 3, {1, 2, 3, 4, 5, 6}));
  cases.add("one row", make_input(5, 1, {1, 2, 3, 4, 5}));
  cases.add("a square", random_image(cases.random, 128, 128));
  cases.add("awkward sides", random_image(cases.random, 100, 75));
}
