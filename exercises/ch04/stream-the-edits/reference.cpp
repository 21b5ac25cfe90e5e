#include <algorithm>
#include <utility>

#include "task.h"

// Writes the edited `from` at `out`, and returns where that ends.
char* stream(std::string_view from, Edit edit, char* out) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    const char letter = from[i];
    const char next =
        from.data()[i + 1];  // At the end, a string's '\0'.
    if ((letter == edit.first) & (next == edit.second)) {
      out = std::copy(edit.replacement.begin(),
                      edit.replacement.end(), out);
      ++i;
    } else {
      *out++ = letter;
    }
  }
  return out;
}

std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits) {
  // No pair spans a '\n', so the records need never be taken apart.
  std::string current(text);
  std::string next;
  for (const Edit& edit : edits) {
    // At worst, every two letters become one replacement.
    const std::size_t growth =
        std::max<std::size_t>(edit.replacement.size(), 2) - 2;
    next.resize(current.size() + current.size() / 2 * growth);
    next.resize(stream(current, edit, next.data()) - next.data());
    std::swap(current, next);
  }
  return current;
}
