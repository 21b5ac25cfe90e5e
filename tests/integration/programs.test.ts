import { afterAll, describe, expect, test } from 'vitest';
import { toFailure } from '../../engine/errors.ts';
import { diffCode } from '../../engine/inspect/diff.ts';
import { runProgram } from '../../engine/run/run.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { TARGETS } from '../../engine/target.ts';
import { FAULTS } from '../support/faults.ts';
import { buildFor, closeTools, programProject, sampleAll, wasmTools } from '../support/programs.ts';

afterAll(closeTools);

async function run(project, target = 'wasm') {
  const seen = { output: '', warnings: [] };
  try {
    const { launch } = await buildFor(target, project);
    await runProgram(launch, {
      callSeconds: 60,
      onOutput: (text) => {
        seen.output += text;
      },
      onWarning: (warning) => seen.warnings.push(warning),
      onResults: (results) => {
        seen.results = results;
      },
    });
  } catch (error) {
    seen.failure = toFailure(error);
  }
  return seen;
}

test.each(FAULTS)('$name ends in a $kind failure', async ({ name, kind, message, line }) => {
  const { failure } = await run(programProject(`faults/${name}.cpp`));
  expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(failure.line).toBe(line);
});

test.each([
  ['exception-in-thread', 'crash', /Uncaught std::runtime_error/],
  ['deep-recursion', 'crash', /memory that is not its own/],
  ['undefined-function', 'link', /never defined/],
  ['typographic-quotes', 'compile', /typographic quotes/],
  ['endless-output', 'output', /more than 1 MiB/],
])('natively, %s ends in a %s failure', async (name, kind, message) => {
  const { failure } = await run(programProject(`faults/${name}.cpp`), 'native');
  expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
});

test('what benchmarks lean on works, and a file that cannot be opened is reported', async () => {
  const { output, warnings, failure } = await run(programProject('library.cpp'));
  expect(failure).toBeUndefined();
  expect(output.split('\n')).toEqual([
    ...['sysconf 1', 'posix_memalign 00', 'mmap 10', 'pthreads 7', 'async 8', 'avx2 42'],
    ...['random_shuffle 10', 'exceptions 1.50', 'coroutines 4', 'files 0', 'no newline, ünïcödé'],
  ]);
  expect(warnings).toEqual([
    {
      kind: 'unsupported',
      message: expect.stringMatching(/open the file \/etc\/passwd.*--native/),
    },
  ]);
});

test('a size that does not fit in memory is skipped, and the rest are kept', async () => {
  const { launch } = await buildFor('wasm', programProject('too-large.cpp'));
  const outcomes = [...(await sampleAll(launch, 1)).values()].map((one) => one.reason ?? one.type);
  expect(outcomes).toEqual([
    ...['sample', 'memory', 'memory', 'memory', 'sample', 'memory', 'sample'],
    ...Array(5).fill('memory'),
  ]);
});

test("Linux's mixtures of long and int64_t build, or the message gives the cause", async () => {
  const { output } = await run(programProject('written-for-linux.cpp'));
  expect(output).toBe('-2 6 1 1099511627776 0');
  const files = [{ name: 'a.cpp', text: 'std::int64_t wide;\nlong& same = wide;' }];
  const { failure } = await run({ files, build: DEFAULT_BUILD });
  expect(failure.message).toMatch(/as on a Mac, std::int64_t is long long/);
});

test('malloc and new align every block to 16 bytes, as they do natively', async () => {
  const text = `int main() {
    std::uintptr_t bits = 0;
    for (std::size_t size = 1; size < 300; ++size) {
      for (void* volatile block : {std::malloc(size), static_cast<void*>(new char[size])}) {
        bits |= reinterpret_cast<std::uintptr_t>(block);
      }
    }
    std::printf("%zu", bits % 16);
  }`;
  const { output } = await run({ files: [{ name: 'a.cpp', text }], build: DEFAULT_BUILD });
  expect(output).toBe('0');
});

test('a name that clashes only with the precompiled header still builds', async () => {
  expect(await run(programProject('own-names.cpp'))).toEqual({ output: '4', warnings: [] });
});

test.each(TARGETS)('a file from Quick Bench runs on %s, with unchecked answers', async (target) => {
  const { results } = await run(programProject('quick-bench.cpp'), target);
  expect(results.comparisons.map(({ answer }) => answer)).toEqual(['unchecked']);
});

describe('inspecting', () => {
  const inspect = async (build) =>
    (await wasmTools()).inspect(programProject('inspected.cpp', build));
  const named = ({ functions }, wanted) => functions.find(({ name }) => name === wanted);

  test("gives the user's functions, demangled and linked to their lines", async () => {
    const inspection = await inspect();
    expect(inspection.functions.map(({ name }) => name)).toEqual([
      'thrice',
      'vectorises',
      'stays_scalar',
      'main',
    ]);
    const { assembly, ir } = named(inspection, 'stays_scalar');
    const source = { file: 'inspected.cpp', line: 22 };
    expect(assembly).toContainEqual({ text: expect.stringMatching(/call thrice$/), source });
    expect(ir).toContainEqual({ text: expect.stringMatching(/call .*@thrice\(/), source });

    expect(inspection.remarks.map(({ line, kind }) => `${line} ${kind}`)).toEqual(
      expect.arrayContaining([
        '14 inlined',
        '13 vectorised',
        '22 not-inlined',
        '21 not-vectorised',
      ]),
    );
  });

  test.each(['read_word', 'read_lanes'])('%s loads its volatile word once', async (name) => {
    const inspection = await (await wasmTools()).inspect(programProject('volatile-words.cpp'));
    const uses = named(inspection, name).ir.filter(({ text }) => /, ptr %word/.test(text));
    expect(uses.map(({ text }) => text)).toEqual([expect.stringMatching(/load volatile/)]);
  });

  test('a diff of two flag sets shows the SIMD instructions going', async () => {
    const [wide, narrow] = [await inspect(), await inspect({ simd: false })];
    const diff = diffCode(named(wide, 'vectorises').assembly, named(narrow, 'vectorises').assembly);
    const changesOf = (pattern) =>
      new Set(diff.filter(({ text }) => pattern.test(text)).map(({ change }) => change));
    expect(changesOf(/i32x4|v128/)).toEqual(new Set(['removed']));
    expect(changesOf(/i32\.load/)).toContain('same');
  });
});
