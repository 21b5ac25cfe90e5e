import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MIB } from '../../engine/limits.ts';
import { tokenize } from '../../engine/source/lexer.ts';
import { codeLines } from '../../engine/source/scan.ts';

test('each kind of token is told apart', () => {
  const tokens = [...tokenize(`größe=1'000+'\\''/* " */u8R"x()")x" "open`)];
  expect(tokens.map(({ kind, text }) => [kind, text])).toEqual([
    ['word', 'größe'],
    ['symbol', '='],
    ['number', "1'000"],
    ['symbol', '+'],
    ['character', "'\\''"],
    ['comment', '/* " */'],
    ['string', 'u8R"x()")x"'],
    ['space', ' '],
    ['unclosed', '"open'],
  ]);
});

test('no text is lost, and blanking moves no line or column', () => {
  const unit = fc.constantFrom(...'"\'\\/*\n R()a1😀', 'R"(', ')"');
  const lengths = (lines) => lines.map(({ length }) => length);
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (source) => {
      expect(Array.from(tokenize(source), ({ text }) => text).join('')).toBe(source);
      expect(lengths(codeLines(source))).toEqual(lengths(source.split('\n')));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['f("a", \'b\'); // c', 'f(   ,    );     '],
  ['f("a”); // it’s', 'f("a”);        '],
  ["'a’ + 'b'", "'a’ + 'b'"],
])('the code in %j is %j', (source, code) => {
  expect(codeLines(source)).toEqual([code]);
});

// In quadratic time, each of these would take minutes, and so pass the test's time limit.
test.each(['"\\', '\\"', "\\'", '/* ', 'R"a(', '//\\\n'])(
  'a flood of %j is read quickly',
  (unit) => {
    const source = unit.repeat(MIB / 2 / unit.length);
    expect(codeLines(source).join('\n')).toHaveLength(source.length);
  },
);
