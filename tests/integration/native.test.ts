import { machine } from 'node:os';
import { describe, expect, test } from 'vitest';
import { rawCounter } from '../../engine/measure/counters.ts';
import { processorsToPin } from '../../engine/node/computer.ts';
import { Course } from '../../engine/node/course.ts';
import { launchNative } from '../../engine/node/native.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { runProgram } from '../../engine/run/run.ts';
import { buildNative } from '../../toolchain/native/build.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { inspectNative } from '../../toolchain/native/inspect.ts';
import { splitFlags } from '../../toolchain/native/options.ts';
import { hotloop } from '../support/command.ts';
import { lacks, programPath, programProject, sampleAll } from '../support/programs.ts';

const IS_LINUX = process.platform === 'linux';
const IS_X86 = machine() === 'x86_64';
const COMPILERS = lacks('clang', 'libclang-rt-dev') ? ['g++'] : ['g++', 'clang++'];
const runNative = (file, ...flags) => hotloop(['run', programPath(file), '--native', ...flags]);

describe.runIf(IS_LINUX)('on Linux', () => {
  async function sampleSystem(options, flags = []) {
    const project = programProject('native/system.cpp');
    const { executable } = await buildNative(project, findNativeCompiler(), { flags });
    const [placement, delegating, faulting] = (
      await sampleAll(launchNative(executable, options), 1)
    ).values();
    return { placed: (name) => rawCounter(placement, name), delegating, faulting };
  }
  const all = processorsToPin();

  test('threads are pinned in the order given, and those that they start are left free', async () => {
    const pin = [all.at(-1), all[0]];
    const { placed } = await sampleSystem({ pin });
    expect(['on0', 'on1', 'allowed0', 'allowed1'].map(placed)).toEqual([...pin, 1, 1]);
    expect(placed('child0')).toBe(all.length);
    expect((await sampleSystem({})).placed('allowed0')).toBe(all.length);
  });

  test("the process's CPU time has a benchmark's own threads, and neither has its pauses", async () => {
    const { cpuNs, processNs } = (await sampleSystem({})).delegating;
    expect([cpuNs >= 10e6, cpuNs < 30e6]).toEqual([true, true]);
    expect([processNs - cpuNs > 20e6, processNs < 100e6]).toEqual([true, true]);
  });

  // Page faults take the same path as the hardware's events, and exist in a virtual machine too.
  test('events are counted over all threads and outside pauses, or the run says why not', async () => {
    const { faulting } = await sampleSystem({ events: true });
    const { executable } = await buildNative(programProject('two-sums.cpp'), findNativeCompiler());
    const { results } = await runProgram(launchNative(executable, { events: true }));
    const { eventsProblem } = results.machine;
    expect('cycles' in faulting.events).toBe(eventsProblem === undefined);
    if (eventsProblem === 'forbidden') expect(faulting.events).toEqual({});
    else expect(Math.round(faulting.events.page_faults / 100)).toBe(20);
    expect((await sampleSystem({})).faulting.events).toEqual({});
  });

  test('the harness works without the parts that only Linux has', async () => {
    const { placed, faulting } = await sampleSystem({ pin: [all[0]], events: true }, [
      '-DHOTLOOP_PORTABLE',
    ]);
    expect([placed('allowed0'), faulting.events]).toEqual([all.length, {}]);
  });

  test('a run describes the machine, draws bars, and explains its counters', async () => {
    const { stdout } = await runNative('two-sums.cpp', '--pin', '--flags', '-O3 "-DUNUSED=a b"');
    for (const line of [/█/, /Thread CPU +Process CPU/, /^Measured .* -O2 .*-O3 -DUNUSED=a b$/m]) {
      expect(stdout).toMatch(line);
    }
    for (const heading of ['Processor', 'System', 'Caches', 'Governor', 'Counters']) {
      expect(stdout).toMatch(new RegExp(`^${heading} +\\S`, 'm'));
    }
    expect(stdout).toMatch(/pinned to processors \d/);
    expect((await runNative('two-sums.cpp', '--pin', '9999')).stderr).toMatch(/from processors \d/);
  });
});

test('paths in flags are taken from where the command was typed', () => {
  const flags = splitFlags('-Iinclude -isystem "my libs" -lm -L/usr/lib own.a -DX=a.o');
  const here = process.cwd();
  expect(flags).toEqual([
    ...[`-I${here}/include`, '-isystem', `${here}/my libs`],
    ...['-lm', '-L/usr/lib', `${here}/own.a`, '-DX=a.o'],
  ]);
});

test.each([
  [[], { PATH: '', CXX: '' }, /needs GCC or Clang.*apt install g\+\+/],
  [['--compiler', 'g++-1'], {}, /--compiler is set to g\+\+-1, but there is no such program/],
  [['--compiler', process.execPath], {}, /is not GCC or Clang/],
])('a missing compiler is explained: %j %j', async (flags, env, message) => {
  const { status, json } = await hotloop(['run', 'ch06/amdahl', '--native', '--json', ...flags], {
    env,
  });
  expect([status, json.error]).toEqual([
    2,
    { kind: 'setup', message: expect.stringMatching(message) },
  ]);
});

describe.each(COMPILERS)('with %s', (name) => {
  const sanitized = (fault, names) =>
    runNative(
      'native/unsound.cpp',
      '--json',
      '--compiler',
      name,
      `--flags=-DFAULT=${fault}`,
      `--sanitize=${names}`,
    );

  test('a file that leaned on the precompiled header builds, with a warning', async () => {
    const { status, json, stderr } = await runNative('leaning.cpp', '--json', '--compiler', name);
    expect([status, json.benchmarks[0].name]).toEqual([0, 'leaning']);
    expect(json.context.engine).toMatch(name === 'clang++' ? /Clang \d/ : /(GCC|Clang) \d/);
    expect(stderr).toMatch(/An #include is missing/);
  });

  test.runIf(IS_X86)('x86 intrinsics need no flag, as in the browser', async () => {
    const { json } = await runNative('native/intrinsics.cpp', '--json', '--compiler', name);
    expect(json.output).toBe('2');
  });

  test.each([
    [1, 'address,undefined', /^AddressSanitizer: heap-buffer-overflow/, 17],
    [2, 'address,undefined', /^UndefinedBehaviorSanitizer: signed integer overflow/, 19],
    [3, 'thread', /^ThreadSanitizer: data race, with unsound.cpp:21/, 21],
  ])('fault %d is found and placed by %s', async (fault, names, message, line) => {
    const { status, json } = await sanitized(fault, names);
    expect(json.error).toMatchObject({ kind: 'crash', file: 'unsound.cpp', line });
    expect([status, json.error.message]).toEqual([1, expect.stringMatching(message)]);
  });

  test('sound code, and the harness under it, pass every sanitizer', async () => {
    const { status, json } = await sanitized(0, 'address,undefined,thread');
    expect([status, json.rows_called, json.benchmarks]).toEqual([0, 1, []]);
  });

  test('machine code leads back to its lines, and the remarks are on them', async () => {
    const { project } = new Course(ROOT).lab('ch03/branchless-select');
    const lineOf = (code) =>
      project.files[0].text.split('\n').findIndex((l) => l.includes(code)) + 1;
    const { functions, remarks } = await inspectNative(project, findNativeCompiler(name));
    const names = functions.map((one) => one.name);
    expect(names.slice(0, 3)).toEqual(['with_branch', 'without_branch', 'make_orders']);
    expect(names.join()).toMatch(/time_totals<&?without_branch>/);
    const test = functions[0].assembly.filter(
      ({ source }) => source?.line === lineOf('if (order.paid)'),
    );
    expect(test.map(({ text }) => text).join('\n')).toMatch(/^ {2}(j\w+|b\.?\w\w|[ct]bn?z) /m);
    expect(remarks).toContainEqual(
      expect.objectContaining({
        kind: 'inlined',
        message: expect.stringMatching(/^with_branch was/),
      }),
    );
    expect(remarks.map(({ kind }) => kind)).toContain('not-vectorised');
    expect(remarks.filter(({ message }) => /__gnu|std::|[{};]/.test(message))).toEqual([]);
  });
});

test.skipIf(lacks('g++-aarch64-linux-gnu'))(
  'on ARM, x86 intrinsics get a clear message',
  async () => {
    const compiler = ['--compiler', 'aarch64-linux-gnu-g++'];
    const { status, json } = await runNative('native/intrinsics.cpp', '--json', ...compiler);
    expect([status, json.error.kind, json.error.line]).toEqual([1, 'compile', 1]);
    expect(json.error.message).toMatch(
      /uses x86 intrinsics.*builds for aarch64.*Run it in the browser/,
    );
  },
);
