import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { runProgram } from '../../engine/run/run.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { buildFor, closeTools } from '../support/programs.ts';

afterAll(closeTools);

const INTEGERS = [
  ...['long', 'unsigned long', 'size_t', 'ptrdiff_t', 'uintptr_t'],
  ...['int', 'unsigned', 'short', 'long long', 'uint64_t'],
];
const MEMBERS = [...INTEGERS, 'char', 'bool', 'float', 'double', 'void*', 'wchar_t'];
const EDGES = [31n, 32n, 33n, 62n].flatMap((bits) => [(1n << bits) - 1n, 1n << bits]);
const STRUCTS = 12;

const integer = fc.constantFrom(...INTEGERS);
const number = fc.oneof(fc.constantFrom(...EDGES), fc.bigInt({ min: 0n, max: 2n ** 63n - 1n }));
const literal = fc.tuple(number, fc.constantFrom('L', 'UL')).map((parts) => parts.join(''));
const struct = fc.nat(STRUCTS - 1).map((index) => `S${index}`);

/** The functions leave no behaviour undefined, and `hide` makes the arithmetic happen at run time. */
const PREAMBLE = `
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
template <class T> T hide(T value) { volatile T copy = value; return copy; }
template <class A, class B> auto add(A a, B b) { decltype(a + b) r; __builtin_add_overflow(a, b, &r); return r; }
template <class A, class B> auto subtract(A a, B b) { decltype(a - b) r; __builtin_sub_overflow(a, b, &r); return r; }
template <class A, class B> auto multiply(A a, B b) { decltype(a * b) r; __builtin_mul_overflow(a, b, &r); return r; }
template <class A, class B> auto divide(A a, B b) { return b > 0 ? a / b : a; }
template <class A, class B> auto modulo(A a, B b) { return b > 0 ? a % b : a; }
template <class A, class B> auto left(A a, B b) { return a << (b & (8 * sizeof(+a) - 1)); }
template <class A, class B> auto right(A a, B b) { return a >> (b & (8 * sizeof(+a) - 1)); }
template <class T> void show(T value) {
  std::printf(std::is_signed_v<T> ? "%zu %ld\\n" : "%zu %lu\\n", sizeof value, static_cast<long>(value));
}`;
const FUNCTIONS = ['add', 'subtract', 'multiply', 'divide', 'modulo', 'left', 'right'];

const { expression } = fc.letrec((tie) => {
  const operand = tie('expression');
  return {
    expression: fc.oneof(
      { maxDepth: 3, withCrossShrink: true },
      fc.oneof(
        literal,
        fc.tuple(integer, literal).map(([type, value]) => `hide<${type}>(${value})`),
        number.map((value) => `std::strtol("${value}", nullptr, 10)`),
        struct.map((name) => `sizeof(${name})`),
        fc.constantFrom('LONG_MAX', 'ULONG_MAX', 'SIZE_MAX', 'PTRDIFF_MIN'),
      ),
      fc
        .tuple(fc.constantFrom(...FUNCTIONS), operand, operand)
        .map(([f, a, b]) => `${f}(${a}, ${b})`),
      fc.tuple(operand, fc.constantFrom(...'<&|^'), operand).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(integer, operand).map(([type, value]) => `static_cast<${type}>(${value})`),
    ),
  };
});

const members = fc.array(fc.tuple(fc.constantFrom(...MEMBERS), fc.constantFrom('', '', '[3]')), {
  minLength: 1,
  maxLength: 6,
});

async function generate(seed) {
  const structs = (await fc.sample(members, { seed, numRuns: STRUCTS })).map((fields, index) => {
    const body = fields.map(([type, extent], at) => `${type} m${at}${extent};`).join(' ');
    const measures = [
      `sizeof(S${index})`,
      `alignof(S${index})`,
      `offsetof(S${index}, m${fields.length - 1})`,
    ];
    return { text: `struct S${index} { ${body} };`, measures };
  });
  const shown = [
    ...structs.flatMap(({ measures }) => measures),
    ...(await fc.sample(expression, { seed, numRuns: 200 })),
  ];
  const main = `int main() {\n${shown.map((one) => `show(${one});`).join('\n')}\n}`;
  return { shown, text: [PREAMBLE, ...structs.map(({ text }) => text), main].join('\n') };
}

async function printedBy(text, target) {
  const project = { files: [{ name: 'main.cpp', text }], build: DEFAULT_BUILD };
  let output = '';
  await runProgram((await buildFor(target, project)).launch, {
    callSeconds: 60,
    onOutput: (more) => {
      output += more;
    },
  });
  return output.trim().split('\n');
}

test.each([1, 2, 3])('integer program %i prints the same on both targets', async (seed) => {
  const { shown, text } = await generate(seed);
  const [wasm, native] = await Promise.all([printedBy(text, 'wasm'), printedBy(text, 'native')]);
  const labelled = (lines) => lines.map((line, index) => `${shown[index]} = ${line}`);
  expect(native).toHaveLength(shown.length);
  expect(labelled(wasm)).toEqual(labelled(native));
});
