// The command's everyday controls: a folder, flags, a filter, arguments and data files.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../engine/node/paths.ts';
import { hotloop } from '../support/command.ts';
import { programPath } from '../support/programs.ts';

const FOLDER = programPath('folder');
const PRINTED = `[1000][a b][--json][][ü]
area 25
early first line
thread first line
absolute first line
bytes 0 1 255 13 10 26 116 97 105 108
tell 6 close 0
read 6 second pread 3
mapped second line
unmap 0 again -1
data/bytes.bin:10 data/empty.txt:0 101
missing 1 unwritable 1 input -1
`;

describe.each([
  ['in WebAssembly', []],
  ['natively', ['--native']],
])('%s', (_, target) => {
  test("a folder's program gets its flags, arguments and files, and is timed", async () => {
    const options = [...target, '--json', '--flags', '-DSIDE=5 -march=native'];
    const args = ['1000', 'a b', '--json', '', 'ü'];
    const started = performance.now();
    const { json, stderr, status } = await hotloop(['run', FOLDER, ...options, '--', ...args]);
    expect([status, json.output]).toEqual([0, PRINTED]);
    expect(stderr).toMatch(/Left out: validate.cpp .* tools\/generate.cpp/);
    expect(json.context).toMatchObject({ args, flags: expect.arrayContaining(['-DSIDE=5']) });
    // The program sleeps for 100 ms in a static initialiser, and for 100 ms in main.
    expect(json.program.real_time / 1e6).toBeGreaterThan(199);
    expect(json.program.real_time / 1e6).toBeLessThan(performance.now() - started);
    expect(json.warnings.map(({ message }) => message)).toEqual(
      target.length > 0
        ? []
        : [
            expect.stringMatching(/absent, which is not/),
            expect.stringMatching(/out.txt.*read-only/),
          ],
    );
  });

  test('a filter picks benchmarks, and adds no argument', async () => {
    const run = (filter) => {
      const options = [...target, '--json', '--flags=-DN=7', '--filter', filter];
      return hotloop(['run', '../flagged.cpp', ...options, '--', '../../programs/folder/in.txt'], {
        cwd: FOLDER,
      });
    };
    const { json } = await run('^ke');
    expect(json.output).toBe('2 first 7\n');
    expect(json.benchmarks.map(({ name }) => name)).toEqual(['kept/iterations:1']);
    expect(json.program).toBeUndefined();
    expect((await run('nothing')).json.error.message).toMatch(/matches.*nothing/);
  });
});

test('flags that the precompiled header depends on take effect in it', async () => {
  const flags = '-DN=1 -DNDEBUG -ffast-math -fno-exceptions -fno-rtti';
  const options = ['--flags', flags, '--filter', 'kept', '--sanitize', 'undefined', '--json'];
  const { json } = await hotloop(['run', '../flagged.cpp', ...options, '--', 'in.txt'], {
    cwd: FOLDER,
  });
  expect(json).toMatchObject({ rows_called: 1, output: '2 first 1\nisnan 0\nno exceptions\n' });
});

test('explain takes a folder, flags and arguments too', async () => {
  const args = ['1000', 'a b', '--json', '', 'ü'];
  const { json } = await hotloop(['explain', '.', '--json', '--flags=-DSIDE=5', '--', ...args], {
    cwd: FOLDER,
  });
  expect(json).toMatchObject({ output: PRINTED, races: [] });
});

test('an OpenMP file builds natively, and its time goes to standard error', async () => {
  const file = programPath('native/openmp.cpp');
  const { stdout, stderr } = await hotloop(['run', file, '--native', '--compiler', 'gcc']);
  expect(stdout).toBe('6\n');
  expect(stderr).toMatch(/finished in [\d.]+ .?s\.\n.*one run/);
});

test.runIf(process.platform === 'linux')('a limit on virtual memory gets a message', () => {
  const script = 'ulimit -v 4000000 && exec "$0" cli/bin/hotloop.mjs run ch06/amdahl --json';
  const { status, stdout } = spawnSync('sh', ['-c', script, process.execPath], { cwd: ROOT });
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error.message).toContain('ulimit -v');
});
