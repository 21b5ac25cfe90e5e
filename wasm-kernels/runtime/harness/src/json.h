// Just enough JSON to write the harness's messages. A library would be compiled into every lab.
#pragma once

#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hotloop::harness {

class JsonObject {
 public:
  template <class Value>
  JsonObject& add(std::string_view key, const Value& value) {
    members_ += (members_.empty() ? "" : ",") + encode(key) + ":" + encode(value);
    return *this;
  }

  std::string text() const { return "{" + members_ + "}"; }

 private:
  static std::string encode(const JsonObject& object) { return object.text(); }

  static std::string encode(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
      if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", letter);
        quoted += escape;
      } else {
        quoted += letter;
      }
    }
    return quoted + "\"";
  }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  static std::string encode(Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
      return number ? "true" : "false";
    } else if constexpr (std::is_integral_v<Number>) {
      return std::to_string(number);
    } else {
      char text[32];
      std::snprintf(text, sizeof text, "%.17g", number);
      return std::isfinite(number) ? text : "null";
    }
  }

  template <class Element>
  static std::string encode(const std::vector<Element>& elements) {
    std::string list;
    for (const Element& element : elements) {
      list += (list.empty() ? "" : ",") + encode(element);
    }
    return "[" + list + "]";
  }

  std::string members_;
};

}  // namespace hotloop::harness
