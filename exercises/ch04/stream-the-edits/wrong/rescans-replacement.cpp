// Edits in place, and searches on from inside what it has just put
// there.
#include "task.h"

std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits) {
  std::string current(text);
  for (const Edit& edit : edits) {
    const std::string pair{edit.first, edit.second};
    int most = 1000;
    for (auto at = current.find(pair);
         at != current.npos && most-- > 0;
         at = current.find(pair, at + 1)) {
      current.replace(at, 2, edit.replacement);
    }
  }
  return current;
}
