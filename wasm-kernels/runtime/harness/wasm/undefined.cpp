// The handlers that Clang's -fsanitize=undefined calls when a check fails. Emscripten's own would
// need a second JavaScript runtime. Each location is reported once, and the program goes on. The
// structs have the layouts that Clang emits.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

struct Place {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
};

struct Type {
  std::uint16_t kind;
  std::uint16_t info;
  char first_letter;

  // Clang has already put the name in quotes.
  const char* name() const { return &first_letter; }
  bool is_float() const { return kind == 1; }
  bool is_signed() const { return (info & 1) != 0; }
  unsigned bits() const { return is_float() ? info : 1u << (info >> 1); }
};

// The value itself if it fits, and otherwise its address.
using Value = std::uintptr_t;

struct Typed {
  Place place;
  const Type* type;
};

struct TwiceTyped {
  Place place;
  const Type* first;
  const Type* second;
};

struct Access {
  Place place;
  const Type* type;
  unsigned char log_alignment;
};

template <class Number>
Number read(const Value& value) {
  Number number;
  std::memcpy(&number, &value, sizeof number);
  return number;
}

// Reads an integer. Only the low 64 bits of a wider one are returned.
std::int64_t integer(const Type& type, Value value) {
  if (type.bits() > 64) {
    return *reinterpret_cast<const std::int64_t*>(value);
  }
  const unsigned spare = 64 - type.bits();
  const std::int64_t extended = static_cast<std::int64_t>(value << spare) >> spare;
  return type.is_signed() ? extended : static_cast<std::int64_t>(value);
}

std::string shown(const Type& type, Value value) {
  if (type.kind > 1 || type.bits() > 64) {
    return "a value";
  }
  if (type.is_float()) {
    char text[32];
    const double number = type.bits() == 32 ? read<float>(value) : read<double>(value);
    std::snprintf(text, sizeof text, "%g", number);
    return text;
  }
  const std::int64_t number = integer(type, value);
  return type.is_signed() ? std::to_string(number)
                          : std::to_string(static_cast<std::uint64_t>(number));
}

constexpr std::uint32_t kReported = ~0u;

bool is_new(const Place& place) {
  return __atomic_load_n(&place.column, __ATOMIC_RELAXED) != kReported;
}

[[gnu::format(printf, 2, 3)]] void report(Place& place, const char* format, ...) {
  const std::uint32_t column = __atomic_exchange_n(&place.column, kReported, __ATOMIC_RELAXED);
  if (column == kReported) {
    return;
  }
  char text[400];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  const char* file = place.file != nullptr ? place.file : "";
  std::fprintf(stderr, "\n%s:%u:%u: runtime error: %s\n", file, place.line, column, text);
}

void overflow(Typed& data, Value left, char operation, Value right) {
  if (is_new(data.place)) {
    report(data.place, "signed integer overflow: %s %c %s does not fit in %s",
           shown(*data.type, left).c_str(), operation, shown(*data.type, right).c_str(),
           data.type->name());
  }
}

}  // namespace

extern "C" {

void __ubsan_handle_add_overflow(Typed* data, Value left, Value right) {
  overflow(*data, left, '+', right);
}

void __ubsan_handle_sub_overflow(Typed* data, Value left, Value right) {
  overflow(*data, left, '-', right);
}

void __ubsan_handle_mul_overflow(Typed* data, Value left, Value right) {
  overflow(*data, left, '*', right);
}

void __ubsan_handle_negate_overflow(Typed* data, Value value) {
  report(data->place, "signed integer overflow: the negation of %s does not fit in %s",
         shown(*data->type, value).c_str(), data->type->name());
}

void __ubsan_handle_divrem_overflow(Typed* data, Value left, Value right) {
  if (integer(*data->type, right) == 0) {
    report(data->place, "division by zero");
  } else {
    overflow(*data, left, '/', right);
  }
}

void __ubsan_handle_shift_out_of_bounds(TwiceTyped* data, Value left, Value right) {
  const std::int64_t by = integer(*data->second, right);
  if (by < 0 || by >= data->first->bits()) {
    report(data->place, "shift by %s, but %s has %u bits", shown(*data->second, right).c_str(),
           data->first->name(), data->first->bits());
  } else {
    report(data->place, "left shift of %s by %d, which %s cannot hold",
           shown(*data->first, left).c_str(), static_cast<int>(by), data->first->name());
  }
}

void __ubsan_handle_out_of_bounds(TwiceTyped* data, Value index) {
  report(data->place, "index %s is outside the array %s", shown(*data->second, index).c_str(),
         data->first->name());
}

void __ubsan_handle_float_cast_overflow(TwiceTyped* data, Value value) {
  report(data->place, "%s is outside the range of %s", shown(*data->first, value).c_str(),
         data->second->name());
}

void __ubsan_handle_type_mismatch_v1(Access* data, Value address) {
  const unsigned alignment = 1u << data->log_alignment;
  if (address == 0) {
    report(data->place, "a null pointer is used as if it pointed to %s", data->type->name());
  } else if (address % alignment != 0) {
    report(data->place, "misaligned address: %s needs a multiple of %u", data->type->name(),
           alignment);
  } else {
    report(data->place, "the object at this address is too small for %s", data->type->name());
  }
}

void __ubsan_handle_load_invalid_value(Typed* data, Value value) {
  report(data->place, "%s is not a valid value of %s", shown(*data->type, value).c_str(),
         data->type->name());
}

void __ubsan_handle_vla_bound_not_positive(Typed* data, Value length) {
  report(data->place, "an array cannot have %s elements", shown(*data->type, length).c_str());
}

void __ubsan_handle_pointer_overflow(Place* place, Value base, Value) {
  report(*place, base == 0 ? "arithmetic on a null pointer" : "pointer arithmetic overflows");
}

void __ubsan_handle_invalid_builtin(Place* place) {
  report(*place, "a builtin's precondition is broken: a false assumption, or zero for clz or ctz");
}

void __ubsan_handle_alignment_assumption(Place* place, Value, Value alignment, Value) {
  report(*place, "the address is not a multiple of %u, as assumed", unsigned(alignment));
}

void __ubsan_handle_nonnull_arg(Place* place) {
  report(*place, "a null pointer is passed where one is forbidden");
}

void __ubsan_handle_nonnull_return_v1(Place*, Place* place) {
  report(*place, "a null pointer is returned where one is forbidden");
}

// These two handlers abort, because the compiler emits no code after their calls.
[[noreturn]] void __ubsan_handle_builtin_unreachable(Place* place) {
  report(*place, "code that was declared unreachable is reached");
  std::abort();
}

[[noreturn]] void __ubsan_handle_missing_return(Place* place) {
  report(*place, "the function ends without returning a value");
  std::abort();
}

}  // extern "C"
