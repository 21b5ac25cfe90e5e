#include <hotloop_challenge.h>

#include <string>

// Each edit is written as "ab>xyz ", which replaces ab with xyz.
hotloop::Fields make_input(std::string_view text,
                           std::string_view edits) {
  return hotloop::Fields().set("text", text).set("edits", edits);
}

// In an alphabet of `letters`. The fewer there are, the more often a
// pair matches.
hotloop::Fields random_input(hotloop::Random& random, int records,
                             int edit_count, int letters) {
  const auto word = [&](std::size_t length) {
    std::string made(length, ' ');
    for (char& letter : made) {
      letter = static_cast<char>('a' + random.below(letters));
    }
    return made;
  };
  std::string text;
  for (int i = 0; i < records; ++i) {
    text += word(random.below(49));
    text += '\n';
  }
  std::string edits;
  for (int i = 0; i < edit_count; ++i) {
    edits += word(2);
    edits += '>';
    edits += word(i % 5);
    edits += ' ';
  }
  return make_input(text, edits);
}

void hotloop::judge(const Fields& input, const Fields&,
                    Verdict& verdict) {
  std::string text(input.text("text"));
  for (auto edits = input.text("edits"); !edits.empty();
       edits.remove_prefix(edits.find(' ') + 1)) {
    std::string edited;
    std::size_t done = 0;
    for (std::size_t at;
         (at = text.find(edits.substr(0, 2), done)) != text.npos;
         done = at + 2) {
      edited.append(text, done, at - done)
          .append(edits.substr(3, edits.find(' ') - 3));
    }
    text = edited.append(text, done);
  }
  verdict.expect("text", text);
}

void hotloop::public_tests(Cases& cases) {
  cases.add("longer and shorter",
            make_input("cab\nabacus\n", "ab>xyz us> "));
  cases.add("a later edit sees an earlier one",
            make_input("ab\n", "ab>cd cd>e "));
  cases.add("an edit does not see itself",
            make_input("ab\n", "ab>aab "));
  cases.add("pairs do not overlap",
            make_input("aaa\naaaa\n", "aa>b "));
  cases.add("a pair does not span two records",
            make_input("ca\nbc\n", "ab>x "));
  cases.add("empty records", make_input("\nab\n\n", "ab> "));
  cases.add("a hundred records",
            random_input(cases.random, 100, 6, 4));
}
