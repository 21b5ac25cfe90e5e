import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { ROOT } from '../../engine/node/paths.ts';
import { cacheFolder } from '../../toolchain/bootstrap/cache-folder.mjs';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { ensureHarness } from '../../toolchain/native/harness.ts';
import { hotloop } from '../support/command.ts';
import { programPath, programText } from '../support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'hotloop-command-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

test('list names every lesson and lab, with files that exist', async () => {
  const { status, json } = await hotloop(['list', '--json']);
  expect(status).toBe(0);
  expect(json).toMatchObject({ schema_version: 1, challenges: expect.any(Array) });
  expect(json.lessons).toContainEqual(
    expect.objectContaining({ url: '/ch05/false-sharing/', chapter: 5 }),
  );
  expect(json.labs).toContainEqual(
    expect.objectContaining({ id: 'ch06/amdahl', targets: ['wasm', 'native'] }),
  );
  expect(json.challenges.map(({ id }) => id)).toContain('ch05/parallel-histogram');
  const solutions = json.challenges.flatMap(({ starter, solution }) => [starter, solution]);
  expect(solutions.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
  expect(json.figures).toContainEqual({ id: 'ch05/cache-line' });
  expect(json.labs.filter(({ file }) => !existsSync(join(ROOT, file)))).toEqual([]);
});

describe.each([
  ['wasm', []],
  ['native', ['--native']],
])('run on %s', (target, flags) => {
  test('measures a lab, and names the compared rows in full', async () => {
    const { status, json } = await hotloop(['run', 'ch05/false-sharing', '--json', ...flags]);
    expect(status).toBe(0);
    expect(json).toMatchObject({ schema_version: 1, context: { target } });
    const pair = json.comparisons.find(
      ({ baseline, variant }) =>
        baseline === 'packed/real_time/threads:2' && variant === 'padded/real_time/threads:2',
    );
    expect(pair.answer).toBe('agrees');
    expect(pair.low <= pair.speedup && pair.speedup <= pair.high).toBe(true);
    expect(json.benchmarks.every(({ real_time }) => real_time > 0)).toBe(true);
  });

  test('shows a fast wrong answer as a wrong answer, and fails', async () => {
    const wrong = programText('two-sums.cpp').replace('kFormulaError = 0', 'kFormulaError = 1');
    const { status, stdout } = await hotloop(['run', scratchFile('wrong.cpp', wrong), ...flags]);
    expect(stdout).toMatch(/^by_formula gives a different answer/);
    expect(stdout).not.toMatch(/faster/);
    expect(status).toBe(1);
  });

  test('places a compile error', async () => {
    const file = programPath('faults/undeclared.cpp');
    const { status, json } = await hotloop(['run', file, '--json', ...flags]);
    expect(json.error).toMatchObject({ kind: 'compile', file: 'undeclared.cpp', line: 5 });
    expect(status).toBe(1);
  });

  test('ends an endless loop at the timeout', async () => {
    const file = programPath('faults/endless-loop.cpp');
    const { status, json } = await hotloop(['run', file, '--timeout', '1', '--json', ...flags]);
    expect([status, json.error.kind]).toEqual([1, 'timeout']);
  });
});

test.each([[[]], [['--native']]])(
  'run %j takes several files and their headers, however they were saved',
  async (flags) => {
    mkdirSync(join(scratch, 'my sources'), { recursive: true });
    const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    scratchFile('größe.h', utf16('#pragma once\n// Größe\nint size();\n'));
    const main = '#include <cstdio>\n#include "../größe.h"\nint main() { printf("é%d", size()); }';
    const files = [
      scratchFile('my sources/-main file.C', `\uFEFF${main}`),
      scratchFile('size.cxx', Buffer.from('// caf\xe9\rint size() { return 42; }\r', 'latin1')),
    ];
    const { status, json } = await hotloop(['run', ...files, '--json', ...flags]);
    expect([status, json.output, json.benchmarks]).toEqual([0, 'é42', []]);
  },
);

test('a crash fails the run, and costs only its own row', async () => {
  const { status, json } = await hotloop([
    'run',
    programPath('faults/crash-late-in-sweep.cpp'),
    '--json',
  ]);
  expect([status, json.error.kind]).toEqual([1, 'crash']);
  expect(json.benchmarks.map(({ real_time }) => real_time > 0)).toEqual([true, true, false, true]);
  expect(json.benchmarks[2].error_message).toMatch(/called abort/);
});

test('a native run sets up nothing for WebAssembly or the site', async () => {
  const env = { HOTLOOP_CACHE: join(scratch, 'cache') };
  // The cache starts with the native harness, which is slow to build, and with nothing else.
  const harness = dirname((await ensureHarness(findNativeCompiler(), []))[0]);
  cpSync(harness, join(env.HOTLOOP_CACHE, relative(cacheFolder(), harness)), { recursive: true });
  const { status } = await hotloop(['run', programPath('two-sums.cpp'), '--native'], { env });
  expect(status).toBe(0);
  expect(readdirSync(env.HOTLOOP_CACHE).sort()).toEqual([
    'javascript',
    'locks',
    'native',
    'native-harness',
  ]);
});

test.each([
  [['run', 'ch99/nothing'], 'input', /neither a file nor a lab/],
  [['run', 'ch05/false-shering'], 'input', /Did you mean ch05\/false-sharing\?/],
  [['verify', 'amdahl'], 'input', /There is no lab amdahl. Did you mean ch06\/amdahl\?/],
  [['verify', '--engine', 'lynx'], 'input', /one or more of node, chromium/],
  [['verify', '--checksums', '--record'], 'input', /nothing to --record/],
  [['run', 'ch06/amdahl', '--edit', 'fair'], 'input', /no edit called fair. It has .*unfair/],
  [['run', 'ch06/amdahl', '--pin'], 'input', /--pin needs --native/],
  [['run', 'README.md'], 'input', /not a C\+\+ source file/],
  [['run'], 'input', /missing required argument/],
  [['run', 'ch06/amdahl', '--timeout', 'soon'], 'input', /number of seconds/],
  [['lsit'], 'input', /Did you mean list/],
  [['run', 'ch06/amdahl', '--native'], 'setup', /CXX is set to no-such-compiler/],
])('%j is a wrong call', async (args, kind, message) => {
  const { status, json } = await hotloop([...args, '--json'], { env: { CXX: 'no-such-compiler' } });
  expect(json).toEqual({
    schema_version: 1,
    error: { kind, message: expect.stringMatching(message) },
  });
  expect(status).toBe(2);
});

test("build refuses to write over someone's files", async () => {
  const precious = scratchFile('index.html', 'mine');
  const { status, stderr } = await hotloop(['build', '--out', scratch]);
  expect([status, existsSync(precious)]).toEqual([2, true]);
  expect(stderr).toMatch(/holds something other than a built site/);
});
