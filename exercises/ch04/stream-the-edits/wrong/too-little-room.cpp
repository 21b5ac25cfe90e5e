// Assumes that no edit more than doubles the text, and stops when its
// buffer is full.
#include "task.h"

std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits) {
  std::string current(text);
  std::string next;
  for (const Edit& edit : edits) {
    next.clear();
    for (std::size_t i = 0;
         i < current.size() && next.size() < 2 * current.size() + 64;
         ++i) {
      if (current[i] == edit.first && current[i + 1] == edit.second) {
        next += edit.replacement;
        ++i;
      } else {
        next += current[i];
      }
    }
    current.swap(next);
  }
  return current;
}
