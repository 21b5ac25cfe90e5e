// Counts a match again when the second letter of a pair is the first
// of the next.
#include "task.h"

std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits) {
  std::string current(text);
  std::string next;
  for (const Edit& edit : edits) {
    next.clear();
    for (std::size_t i = 0; i < current.size(); ++i) {
      if (current[i] == edit.first && current[i + 1] == edit.second) {
        next += edit.replacement;
      } else if (i == 0 || current[i - 1] != edit.first ||
                 current[i] != edit.second) {
        next += current[i];
      }
    }
    current.swap(next);
  }
  return current;
}
