// The data files that were given with the program, as a tree that never changes.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hotloop::harness {

inline constexpr std::string_view kWorkingFolder = "/project";

struct DataEntry {
  // Absolute, with no slash at the end, so the root's is empty.
  std::string path;
  bool is_folder;
  std::string_view content;
};

// Every file and folder, in order of their paths.
std::span<const DataEntry> data_entries();

// The entry at `path`, which if relative starts from `folder`. Returns null if there is none.
const DataEntry* find_data_entry(std::string_view folder, std::string_view path);

}  // namespace hotloop::harness
