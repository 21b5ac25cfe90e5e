// Parses awkward and seeded texts with std::from_chars, in every format.
#include <charconv>
#include <cstdio>
#include <random>
#include <string>

template <class Float>
void show(const std::string& text, std::chars_format format) {
  Float value = 42;
  // The digit after the end must not be read.
  const std::string padded = text + "7";
  const auto [end, error] = std::from_chars(&padded[0], &padded[text.size()], value, format);
  const char* outcome = error == std::errc()                   ? "ok"
                        : error == std::errc::invalid_argument ? "invalid"
                                                               : "range";
  // C libraries print a subnormal number differently with %a.
  std::printf(" | %s %d %.17g", outcome, int(end - &padded[0]), double(value));
}

void show(const std::string& text) {
  using enum std::chars_format;
  std::printf("%s", text.c_str());
  for (const auto format : {general, fixed, scientific, hex}) {
    show<float>(text, format);
    show<double>(text, format);
  }
  std::printf("\n");
}

int main() {
  for (const char* text : {"",
                           "-",
                           ".",
                           "+1",
                           " 1",
                           "-0",
                           "1.",
                           ".5",
                           "-.5e1x",
                           "1.2.3",
                           "1e",
                           "1e+",
                           "1e+-2",
                           "1E+2",
                           "e5",
                           "0x1p3",
                           "1.8p1",
                           "Ap-1",
                           "1p",
                           "inf",
                           "-INFINITY",
                           "infinit",
                           "in",
                           "nan",
                           "NaN(a_1)",
                           "nan(",
                           "nan(-)",
                           "1e39",
                           "1e309",
                           "1e-46",
                           "1e-400",
                           "1e-45",
                           "4.9e-324",
                           "2.4e-324",
                           "2.5e-324",
                           "0e999999",
                           "0.000",
                           "1e99999999999999999999",
                           "1.7976931348623158e308",
                           "1.7976931348623159e308",
                           "9007199254740993",
                           "9007199254740993.0000000000000000001",
                           "16777217",
                           "1.00000005960464478",
                           "0.1",
                           "9999999999999999999e27",
                           "18446744073709551616",
                           "000000000000000000000000.00001"}) {
    show(text);
  }
  std::mt19937_64 random(1);
  for (int i = 0; i < 1500; ++i) {
    std::string text = std::to_string(random());
    text.resize(1 + random() % text.size());
    text.insert(random() % text.size(), ".");
    show(text + "e" + std::to_string(int(random() % 70) - 35));
  }
  long double value = 0;
  const char text[] = "0.375";
  std::from_chars(text, text + 5, value);
  std::printf("%Lg\n", value);
}
