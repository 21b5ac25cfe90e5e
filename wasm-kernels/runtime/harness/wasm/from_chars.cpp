// std::from_chars for floating-point numbers. It finds where the number ends by the standard's
// grammar, which is stricter than strtod's, and leaves the hard cases of rounding to strtod.
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "include/charconv"

namespace {

using std::chars_format;

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_letter(char c, char last = 'z') {
  return (c | 0x20) >= 'a' && (c | 0x20) <= last;
}

struct Cursor {
  const char* at;
  const char* end;

  char peek() const { return at == end ? '\0' : *at; }

  // Steps over `word` if it comes next, in either case.
  bool take(std::string_view word) {
    Cursor ahead = *this;
    for (const char wanted : word) {
      const char c = ahead.peek();
      if ((is_letter(c) ? c | 0x20 : c) != wanted) {
        return false;
      }
      ++ahead.at;
    }
    at = ahead.at;
    return true;
  }
};

// A number without its sign. If it is decimal and has at most 19 significant digits, its value is
// digits * 10^exponent.
struct Number {
  std::uint64_t digits = 0;
  long significant = 0;
  long exponent = 0;
};

bool take_digits(Cursor& text, bool is_hex, Number& number) {
  bool has_digit = false;
  for (bool after_point = false;; ++text.at) {
    const char c = text.peek();
    if (c == '.' && !after_point) {
      after_point = true;
    } else if (is_digit(c) || (is_hex && is_letter(c, 'f'))) {
      has_digit = true;
      number.digits = number.digits * 10 + (c - '0');
      number.significant += number.significant > 0 || c != '0';
      number.exponent -= after_point;
    } else {
      return has_digit;
    }
  }
}

bool take_exponent(Cursor& text, std::string_view mark, Number& number) {
  Cursor ahead = text;
  if (!ahead.take(mark)) {
    return false;
  }
  const bool is_negative = !ahead.take("+") && ahead.take("-");
  if (!is_digit(ahead.peek())) {
    return false;
  }
  long exponent = 0;
  for (; is_digit(ahead.peek()); ++ahead.at) {
    exponent = std::min(exponent * 10 + (*ahead.at - '0'), 1L << 40);
  }
  number.exponent += is_negative ? -exponent : exponent;
  text = ahead;
  return true;
}

template <class Float>
std::optional<Float> take_infinity_or_nan(Cursor& text) {
  if (text.take("inf")) {
    text.take("inity");
    return std::numeric_limits<Float>::infinity();
  }
  if (!text.take("nan")) {
    return std::nullopt;
  }
  if (Cursor ahead = text; ahead.take("(")) {
    while (is_digit(ahead.peek()) || is_letter(ahead.peek()) || ahead.peek() == '_') {
      ++ahead.at;
    }
    if (ahead.take(")")) {
      text = ahead;
    }
  }
  return std::numeric_limits<Float>::quiet_NaN();
}

// Converts the usual decimal numbers with one rounding. musl's strtod is many times slower, because
// it works in long double, which WebAssembly computes in software.
template <class Float>
std::optional<Float> convert_quickly(const Number& number) {
  constexpr int kPrecision = std::numeric_limits<Float>::digits;
  // 5^27 is the largest power of five that fits in 63 bits.
  if (kPrecision > 53 || number.significant > 19 || std::labs(number.exponent) > 27) {
    return std::nullopt;
  }
  const int exponent = number.exponent;
  std::uint64_t fives = 1;
  for (int i = std::abs(exponent); i > 0; --i) {
    fives *= 5;
  }
  if (exponent >= 0) {
    return std::ldexp(Float(__uint128_t(number.digits) * fives), exponent);
  }
  if constexpr (kPrecision <= 53) {
    if ((number.digits | fives) >> kPrecision == 0) {
      return std::ldexp(Float(number.digits) / Float(fives), exponent);
    }
  }
  // The quotient has at least 64 bits, so its last one can stand for the remainder.
  const int shift = 63 + std::countl_zero(number.digits);
  const __uint128_t scaled = __uint128_t(number.digits) << shift;
  const __uint128_t quotient = scaled / fives;
  return std::ldexp(Float(quotient | (quotient * fives != scaled)), exponent - shift);
}

template <class Float>
std::from_chars_result parse(const char* first, const char* last, Float& value, chars_format format,
                             Float (*convert)(const char*, char**)) {
  Cursor text{first, last};
  const bool is_negative = text.take("-");
  const char* const start = text.at;
  std::optional<Float> size = take_infinity_or_nan<Float>(text);
  if (!size) {
    const bool is_hex = format == chars_format::hex;
    Number number;
    if (!take_digits(text, is_hex, number)) {
      return {first, std::errc::invalid_argument};
    }
    const bool has_exponent =
        format != chars_format::fixed && take_exponent(text, is_hex ? "p" : "e", number);
    if (format == chars_format::scientific && !has_exponent) {
      return {first, std::errc::invalid_argument};
    }
    size = is_hex ? std::nullopt : convert_quickly<Float>(number);
    if (!size) {
      const int error = errno;
      size = convert(std::string(is_hex ? "0x" : "").append(start, text.at).c_str(), nullptr);
      errno = error;
    }
    if (std::isinf(*size) || (*size == 0 && number.significant > 0)) {
      return {text.at, std::errc::result_out_of_range};
    }
  }
  value = is_negative ? -*size : *size;
  return {text.at, std::errc()};
}

}  // namespace

std::from_chars_result std::from_chars(const char* first, const char* last, float& value,
                                       chars_format format) {
  return parse(first, last, value, format, std::strtof);
}

std::from_chars_result std::from_chars(const char* first, const char* last, double& value,
                                       chars_format format) {
  return parse(first, last, value, format, std::strtod);
}

std::from_chars_result std::from_chars(const char* first, const char* last, long double& value,
                                       chars_format format) {
  return parse(first, last, value, format, std::strtold);
}
