#include <hotloop_challenge.h>

#include <vector>

#include "task.h"

// The edits come as text, such as "ab>xyz cd>", with a space after
// each.
std::vector<Edit> read_edits(std::string_view text) {
  std::vector<Edit> edits;
  for (; !text.empty(); text.remove_prefix(text.find(' ') + 1)) {
    edits.push_back(
        {text[0], text[1], text.substr(3, text.find(' ') - 3)});
  }
  return edits;
}

void hotloop::solve(const Fields& input, Output& output) {
  output.set("text", apply_edits(input.text("text"),
                                 read_edits(input.text("edits"))));
}
