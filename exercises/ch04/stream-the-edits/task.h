#pragma once

#include <span>
#include <string>
#include <string_view>

struct Edit {
  char first;  // `first` and then `second` is what to look for.
  char second;
  std::string_view replacement;
};

// Applies each edit, in turn, to every record of `text`.
std::string apply_edits(std::string_view text,
                        std::span<const Edit> edits);
