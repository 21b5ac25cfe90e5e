import { expect, test } from 'vitest';
import { fingerprints } from '../../classroom/coursework/fingerprints.ts';

test.each([
  ['a - -b', 'a--b'],
  ['"a  b"', '"a b"'],
  ['"// a"', '"// b"'],
  ['#define A\n1', '#define A 1'],
  ['R"x(/*)x" a', 'R"x(/*)x" b'],
  ["1'000 /* ' */ a", "1'000 /* ' */ b"],
])('%j and %j are different programs', (one, other) => {
  expect(fingerprints(one).code).not.toBe(fingerprints(other).code);
});

// Databases hold these hashes. If one changes, new submissions stop matching stored ones.
test.each([
  [
    '#include <vector>\n#include "task.h"\n// Sums.\nint sum(const std::vector<int>& xs) {\n  return xs[0] /* first */ + 1\'000;\n}\n',
    'b635eb0d2fbe9412',
    '75c6fa803cd638a6',
  ],
  ['auto s = u8R"x(a )" // b)x"; char c = \'\\\'\';', '77bc74c6c9f882f6', 'de84d5d7e50f3ae2'],
  ['#define A \\\n  1 // one \\\n two\nA', 'd55ce5a4b67239eb', '9c9e926ee6e2424a'],
  ['größe = "open\n\'ab 😀 /* never closed', '79daab79d53c461f', '8840339d5a11a078'],
])('%j keeps its fingerprints', (source, code, shape) => {
  const hashes = fingerprints(source);
  expect([hashes.code.slice(0, 16), hashes.shape.slice(0, 16)]).toEqual([code, shape]);
});
