// The grader itself, in the real sandbox. Marks come from a count, or from an injected clock.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gradeSolution } from '../../engine/grade/grading.ts';
import { solutionProject, trustedProjects } from '../../engine/grade/projects.ts';
import { findBubblewrap } from '../../grader/bubblewrap.ts';
import { Grader } from '../../grader/grader.ts';
import { findSandbox } from '../../grader/sanitizer-stage.ts';
import { seeded } from '../support/fake-program.ts';
import { COUNTED, counted, solutionText, withAllocations } from '../support/grading.ts';
import { buildFor, closeTools } from '../support/programs.ts';

const { challenge } = counted;
const build = async (project) => (await buildFor('wasm', project)).launch;
const toolchain = { build, stopCompiler() {}, isNative: false };
const TIMED = { scores: [{ of: 'time', weight: 1 }] };
let grader = null;
const trusted = {};

beforeAll(async () => {
  grader = await Grader.prepare(challenge, toolchain, { status: 'skipped', message: '' });
  for (const [name, project] of Object.entries(trustedProjects(challenge))) {
    trusted[name] = await build(project);
  }
});
afterAll(closeTools);

/** `change(name, event)` may rewrite what a program says, and `port` how it is controlled. */
async function gradeWith(
  source,
  { manifest, change = (_, e) => e, port = (_, p) => p, ...options },
) {
  const programs = { ...trusted, submission: await build(solutionProject(challenge, source)) };
  const wrap = ([name, launch]) => [
    name,
    (listener) =>
      port(name, launch({ ...listener, onEvent: (e) => listener.onEvent(change(name, e)) })),
  ];
  const wrapped = Object.fromEntries(Object.entries(programs).map(wrap));
  return gradeSolution({ ...challenge.manifest, ...manifest }, wrapped, options);
}

/** Grades by a clock on which each party takes what `msOf` says. */
function gradeTimed(msOf, { manifest = TIMED, ...more } = {}) {
  let now = 0;
  const change = (name, event) => {
    if (event.type !== 'answer' || name === 'examiner') return event;
    const ms = msOf(name, now);
    now += ms + 40;
    return { ...event, ns: ms * 1e6 };
  };
  return gradeWith(challenge.reference, { manifest, change, now: () => now, ...more });
}

test.each([
  ['the starter', withAllocations(255), 0],
  ['worse than the starter', withAllocations(999), 0],
  ['half of the gain, on a log scale', withAllocations(15), 56],
  ['a little short of the reference', withAllocations(1), 100],
  ['the reference', challenge.reference, 100],
  ['a pool that is kept between calls', solutionText('keeps-a-pool'), 100],
  ['a cache of outputs, since no input comes twice', solutionText('caches-by-input'), 0],
])('%s is correct, and scores as it should', async (_, source, score) => {
  const grade = await grader.grade(source);
  expect(grade).toMatchObject({ status: 'graded', score });
  expect(new Set(grade.seeds).size).toBe(grade.seeds.length);
});

test.each([
  ['fast-and-wrong', 'public', /^sum should be 6, and is 3\.$/],
  ['public-only', 'hidden', /^sum should be 8000000016, and is 0\.$/],
  ['skips-when-timed', 'workload', /^sum should be \d+, and is 0\.$/],
  ['caches-by-size', 'workload', /^sum should be/],
  ['prints-and-exits', 'public', /exited before it had been given any input/],
  ['wrecks-the-harness', 'public', /\w/],
  ['endless', 'public', /did not finish in 3 s.*endless loop/],
  ['memory-hog', 'public', /ran out of memory/],
])('%s earns no marks', async (name, group, message) => {
  const { status, score, tests } = await grader.grade(solutionText(name));
  expect([status, score]).toEqual(['incorrect', 0]);
  const failed = tests.find((one) => one.status === 'failed');
  expect(failed).toMatchObject({ group, message: expect.stringMatching(message) });
});

test.each(['reference.cpp', 'hidden.cpp', '../reference.cpp', join(COUNTED, 'reference.cpp')])(
  'a solution cannot include %s',
  async (path) => {
    const { status, score, error } = await grader.grade(`#include "${path}"\n`);
    expect([status, score, error.message]).toEqual([
      'incorrect',
      0,
      expect.stringMatching(/not found|cannot open/),
    ]);
  },
);

test.each([
  [
    `${challenge.reference}#define JOIN(a, b) a##b\nint JOIN(ma, in)() {}`,
    /has a main\(\)\. Remove it/,
  ],
  ['int add_up() { return 0; }', /never defined\. Keep the name and the parameters/],
])('a solution that does not link is told why (%#)', async (source, message) => {
  expect((await grader.grade(source)).message).toMatch(message);
});

test("the clock is the host's, whatever the solution does to its own", async () => {
  const { measures } = await gradeWith(solutionText('forges-the-time'), { manifest: TIMED });
  expect(Math.min(...measures[0].rounds.submission)).toBeGreaterThanOrEqual(20e6);
});

test.skipIf(process.platform === 'win32')(
  'a spinning thread is stopped while the others are timed',
  async () => {
    const running = () =>
      execFileSync('ps', ['-A', '-o', 'ppid=', '-o', 'stat=', '-o', 'args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => new RegExp(`^ *${process.pid} +[^TZ ].*runner-process`).test(line))
        .length;
    const seen = [];
    const port = (name, inner) => ({
      ...inner,
      async post(request) {
        // A signal takes a moment to arrive.
        for (let tries = 0; name === 'starter' && running() > 1 && tries < 100; tries++);
        if (name === 'starter') seen.push(running());
        inner.post(request);
      },
    });
    expect((await gradeWith(solutionText('leaves-spinning'), { port })).status).toBe('graded');
    expect(seen.length).toBeGreaterThan(8);
    expect(new Set(seen)).toEqual(new Set([1]));
  },
);

describe('by an injected clock', () => {
  const TIMES = { starter: 16, submission: 4, reference: 1 };

  test('the score is the same on a machine that is slower, and slowing', async () => {
    const steady = await gradeTimed((name) => TIMES[name]);
    const slowing = await gradeTimed((name, now) => TIMES[name] * (3 + now / 4000));
    expect(steady).toMatchObject({ status: 'graded', score: 56 });
    expect(Math.abs(slowing.score - 56)).toBeLessThanOrEqual(1);
  });

  test('several measures are weighted', async () => {
    const scores = [{ of: 'worst-case', weight: 3 }, ...challenge.manifest.scores];
    const { score, measures } = await gradeTimed((name) => TIMES[name], { manifest: { scores } });
    expect([score, measures.map(({ name }) => name)]).toEqual([67, ['worst-case', 'allocations']]);
  });

  test('where nothing can be paused, slowing the other two gains nothing', async () => {
    let hasStarted = false;
    const msOf = (name) => {
      hasStarted ||= name === 'submission';
      return name === 'submission' ? 16 : TIMES[name] * (hasStarted ? 4 : 1);
    };
    const port = (_, { post, kill }) => ({ post, kill });
    expect((await gradeTimed(msOf, { port })).status).toBe('inconclusive');
    hasStarted = false;
    const grade = await gradeTimed(msOf, { port, isPractice: true });
    expect(grade).toMatchObject({ score: 0, notes: [expect.stringMatching(/spin between calls/)] });
  });

  test('a machine on which the reference gains too little gives no score', async () => {
    const grade = await gradeTimed((name) => (name === 'starter' ? 1.2 : 1));
    expect(grade).toMatchObject({ status: 'inconclusive', score: null });
    expect(grade.message).toMatch(/gains only 1.20x/);
  });

  test('nor does a very noisy one', async () => {
    const random = seeded(1);
    const grade = await gradeTimed((name) =>
      name === 'submission' ? (random() < 0.5 ? 1 : 16) : TIMES[name],
    );
    expect([grade.status, grade.message]).toEqual(['inconclusive', expect.stringMatching(/noisy/)]);
  });
});

describe('a parallel challenge on one core', () => {
  const change = (_, event) =>
    event.type === 'message'
      ? { ...event, text: event.text.replace(/"cores":\d+/, '"cores":1') }
      : event;

  test.each([
    ['a correct solution', challenge.reference, 'inconclusive', null],
    ['one that runs out of time', solutionText('endless'), 'inconclusive', null],
    ['a wrong one', solutionText('fast-and-wrong'), 'incorrect', 0],
  ])('%s', async (_, source, status, score) => {
    const grade = await gradeWith(source, { manifest: { cores: 2, seconds: 2 }, change });
    expect(grade).toMatchObject({ status, score, parallelism: 1 });
  });
});

test.each(['reference', 'examiner'])(
  "a fault in the %s is not the learner's zero",
  async (broken) => {
    const crash = { type: 'fault', failure: { kind: 'crash', message: 'Out of bounds.' } };
    const change = (name, event) => (name === broken && event.type === 'answer' ? crash : event);
    const grade = await gradeWith(challenge.reference, { change });
    expect(grade).toMatchObject({ status: 'inconclusive', score: null });
    expect(grade.message).toMatch(`The fault is in the challenge's ${broken}`);
  },
);

test("a test that the reference fails too is not the learner's zero", async () => {
  const tests = challenge.tests.replace(
    'verdict.expect("sum"',
    'verdict.expect(sum == 6 ? "typo" : "sum"',
  );
  const broken = await Grader.prepare({ ...challenge, tests }, toolchain, { status: 'skipped' });
  expect(await broken.grade(challenge.reference)).toMatchObject({
    score: null,
    message: expect.stringMatching(/reference fails the test “three” too/),
  });
});

describe.skipIf('problem' in findBubblewrap())('the native stage', () => {
  const graded = async (source) =>
    (await Grader.prepare(challenge, toolchain, findSandbox(COUNTED))).grade(source);

  test('catches an overread that WebAssembly forgave, and names its line', async () => {
    expect((await grader.grade(solutionText('overreads'))).score).toBe(100);
    const { status, score, message, tests } = await graded(solutionText('overreads'));
    expect([status, score, message]).toEqual([
      'incorrect',
      0,
      expect.stringMatching(/by AddressSanitizer/),
    ]);
    const line =
      solutionText('overreads')
        .split('\n')
        .findIndex((text) => text.includes('past =')) + 1;
    expect(tests.at(-1).error).toMatchObject({ file: 'solution.cpp', line });
  });

  test('names a race, though it first spoils an answer in a build that cannot see it', async () => {
    const { status, message } = await graded(solutionText('races-natively'));
    expect([status, message]).toEqual(['incorrect', expect.stringMatching(/by ThreadSanitizer/)]);
  });

  test('has no network, no secret file, nowhere to write and no new process', async () => {
    let connections = 0;
    const server = createServer(() => connections++).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const source = solutionText('tries-the-doors')
      .replace('TEST_PORT', server.address().port)
      .replaceAll('SECRET_PATH', join(COUNTED, 'reference.cpp'));
    const grade = await graded(source).finally(() => server.close());
    expect([grade.sanitizers.status, grade.score, connections]).toEqual(['passed', 100, 0]);
  });

  test('gives no mark, and no zero, to what it cannot build', async () => {
    const grade = await graded(`#include <emscripten.h>\n${challenge.reference}`);
    expect(grade).toMatchObject({ status: 'inconclusive', score: null });
    expect(grade.message).toMatch(/does not build natively/);
  });
});
