// Another way: find the matches first, and then copy the stretches
// between them whole.
#include <cstdint>
#include <vector>

#include "task.h"

std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits) {
  std::string current(text);
  std::string next;
  std::vector<std::uint32_t> matches;
  for (const Edit edit : edits) {
    matches.clear();
    const char* const letters = current.c_str();
    for (std::uint32_t i = 0, size = current.size(); i < size; ++i) {
      if ((letters[i] == edit.first) &
          (letters[i + 1] == edit.second)) {
        matches.push_back(std::uint32_t{i});
        ++i;
      }
    }
    next.clear();
    std::size_t done = 0;
    for (const std::size_t match : matches) {
      next.append(letters + done, match - done)
          .append(edit.replacement);
      done = match + 2;
    }
    next.append(letters + done, current.size() - done);
    current.swap(next);
  }
  return current;
}
