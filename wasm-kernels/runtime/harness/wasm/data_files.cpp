#include "data_files.h"

#include <emscripten/heap.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "../src/host.h"

// Returns the size of the archive that engine/wasm/data-archive.ts describes. Given an address, it
// also copies the archive there.
extern "C" int hotloop_copy_data(char* to);

namespace hotloop::harness {
namespace {

// This is never destroyed, because the program's own destructors may read files.
std::vector<DataEntry>* entries;

std::string absolute_path(std::string_view folder, std::string_view path) {
  std::string result(path.starts_with('/') ? std::string_view() : folder);
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    if (part == "..") {
      result.resize(result.empty() ? 0 : result.rfind('/'));
    } else if (!part.empty() && part != ".") {
      result.append("/").append(part);
    }
  }
  return result;
}

auto position_of(const std::string& path) {
  return std::ranges::lower_bound(*entries, path, {}, &DataEntry::path);
}

// Adds the entry and the folders above it.
void add_entry(const DataEntry& entry) {
  const auto position = position_of(entry.path);
  if (position != entries->end() && position->path == entry.path) {
    return;
  }
  entries->insert(position, entry);
  if (!entry.path.empty()) {
    add_entry({absolute_path(entry.path, ".."), true, {}});
  }
}

// This runs before the program's own static initialisers, and before its time starts to count.
__attribute__((constructor(200))) void load_data_files() {
  entries = new std::vector<DataEntry>;
  add_entry({std::string(kWorkingFolder), true, {}});
  const int size = hotloop_copy_data(nullptr);
  if (size == 0) {
    return;
  }
  auto* archive = static_cast<char*>(emscripten_builtin_malloc(size));
  if (archive == nullptr) {
    fail("memory", "The data files do not fit in memory.");
  }
  hotloop_copy_data(archive);
  for (char* next = archive; next < archive + size;) {
    const std::string_view name = next;
    const std::size_t bytes = std::strtoul(next + name.size() + 1, &next, 10);
    add_entry({absolute_path(kWorkingFolder, name), false, {next + 1, bytes}});
    next += 1 + bytes;
  }
}

}  // namespace

std::span<const DataEntry> data_entries() {
  return *entries;
}

const DataEntry* find_data_entry(std::string_view folder, std::string_view path) {
  const std::string wanted = absolute_path(folder, path);
  const auto position = position_of(wanted);
  return !path.empty() && position != entries->end() && position->path == wanted ? &*position
                                                                                 : nullptr;
}

}  // namespace hotloop::harness
