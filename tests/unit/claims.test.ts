import { describe, expect, test } from 'vitest';
import { answerProblems } from '../../engine/course/answers.ts';
import { likelyCauses } from '../../engine/course/causes.ts';
import { recordingText } from '../../engine/course/recordings.ts';
import { suggestId } from '../../engine/course/suggest.ts';
import { manifestSchema } from '../../engine/manifest/lab.ts';
import { measure } from '../../engine/measure/measure.ts';
import { judgeClaims } from '../../engine/report/claims.ts';
import { readSavedRun } from '../../engine/report/saved-run.ts';
import { counter, fakeProgram, point } from '../support/fake-program.ts';

const CHROMIUM = { runner: 'chromium', processor: 'x86' };

function measured(points, cost, machine) {
  const { sampler, ready } = fakeProgram(points, cost, machine);
  return measure(sampler, ready);
}

function manifestWith(claim, more = {}) {
  const usual = { id: 'c', says: 'usual', baseline: { variant: 'a' }, variant: { variant: 'b' } };
  return manifestSchema.parse({ version: 1, title: '', claims: [{ ...usual, ...claim }], ...more });
}

test.each([
  [2, 100, 'holds'],
  [2, 150, 'fails'],
  [1, 200, 'untestable'],
])('a claim with %d free cores and %d ns on two threads: %s', async (freeCores, ns, status) => {
  const points = [point('a'), point('a', [], 2)];
  const results = await measured(points, ({ threads }) => (threads === 1 ? 100 : ns), {
    freeCores,
  });
  const claim = { variant: { variant: 'a', threads: 2 }, speedup: { atLeast: 1.7 }, cores: 2 };
  expect(judgeClaims(manifestWith(claim), results, CHROMIUM)[0].status).toBe(status);
});

test('a claim on threads that the lab starts itself has its cores counted', async () => {
  const manifest = manifestWith({ speedup: { atLeast: 1.5 }, cores: 2 });
  const cost = ({ variant }) => (variant === 'a' ? 200 : 100);
  const { sampler, ready } = fakeProgram([point('a'), point('b')], cost);
  const results = await measure(sampler, ready, { rules: manifest });
  expect(judgeClaims(manifest, results, CHROMIUM)[0].status).toBe('holds');
});

describe('a claim that differs by place', () => {
  const manifest = manifestWith({
    speedup: { atMost: 1.1 },
    except: [
      { on: 'native', processor: 'x86', says: 'x86', speedup: { atLeast: 2 } },
      { on: 'native', says: 'elsewhere' },
      { on: 'wasm', processor: 'arm', says: 'phones', speedup: { atLeast: 4 } },
      { on: 'node', says: 'node' },
      { on: 'firefox', says: 'firefox', speedup: { atLeast: 2 } },
    ],
  });

  test.each([
    ['chromium', 'x86', 'usual', 'fails'],
    ['node', 'x86', 'node', 'untestable'],
    ['firefox', 'x86', 'firefox', 'holds'],
    ['firefox', 'arm', 'phones', 'fails'],
    ['native', 'x86', 'x86', 'holds'],
    ['native', 'arm', 'elsewhere', 'untestable'],
  ])('in %s on %s says "%s", which %s at 3x', async (runner, processor, says, status) => {
    const results = await measured([point('a'), point('b')], (p) =>
      p.variant === 'a' ? 300 : 100,
    );
    expect(judgeClaims(manifest, results, { runner, processor })).toMatchObject([{ says, status }]);
  });
});

test('the causes of a disagreement start with what the run itself showed', () => {
  const [claim] = manifestWith({ speedup: { atLeast: 2 }, causes: ['known'] }).claims;
  const causes = (high, warnings) =>
    likelyCauses({ claim, bounds: claim.speedup, figure: { low: 1, high } }, warnings, CHROMIUM);
  expect(causes(2.1, [{ kind: 'busy-cores' }]).slice(0, 3)).toEqual([
    expect.stringMatching(/busy with other work/),
    expect.stringMatching(/near miss/),
    'known',
  ]);
  expect(causes(1.9, [])[0]).toBe('known');
});

test('a recording gives the figure that its run gave, for any two points', async () => {
  const times = { a: 100, b: 50, c: 20 };
  const results = await measured(
    Object.keys(times).map((name) => point(name)),
    // The machine slows down as it goes, which only the paired rounds can cancel.
    ({ variant }, now) => ({
      ns: times[variant] * (1 + now / 2e8),
      counters: [counter('check', 4e9 + 1)],
    }),
  );
  const claim = { baseline: { variant: 'b' }, variant: { variant: 'c' }, speedup: { atLeast: 2 } };
  const lab = { manifest: manifestWith(claim), project: { files: [], build: {} } };
  const text = await recordingText(lab, results, { target: 'native', date: new Date() });
  const read = readSavedRun('it', text).results;
  const [before, after] = [results, read].map((one) => judgeClaims(lab.manifest, one, CHROMIUM)[0]);
  for (const end of ['value', 'low', 'high']) {
    expect(after.figure[end]).toBeCloseTo(before.figure[end], 2);
  }
  expect(read.rows.map(({ check }) => check)).toEqual([4e9 + 1, 4e9 + 1, 4e9 + 1]);
});

describe('answers', () => {
  const run = async (engine, checks) => ({
    engine,
    results: await measured([point('a'), point('b')], ({ variant }) => ({
      ns: 100,
      counters: variant in checks ? [counter('check', checks[variant])] : [],
    })),
  });
  const problems = async (first, second, more, claim) =>
    answerProblems(manifestWith({ speedup: { atLeast: 1 }, ...claim }, more), [
      await run('node', first),
      await run('native', second),
    ]);
  const SAME = { a: 1, b: 1 };

  test('must agree between variants and between targets', async () => {
    expect(await problems(SAME, SAME)).toEqual([]);
    expect(await problems(SAME, { a: 1, b: 2 })).toEqual([
      'In native, b and a give different answers.',
      'b gives 1 in node, but 2 in native.',
    ]);
    expect(await problems(SAME, { a: 2, b: 2 })).toHaveLength(2);
  });

  test('must be there, unless the lab says why not', async () => {
    expect(await problems({ a: 1 }, SAME)).toEqual(['In node, b does not call hotloop::check.']);
    expect(await problems({}, {}, { answers: { unchecked: 'It races.' } })).toEqual([]);
  });

  test('may differ within a tolerance', async () => {
    const close = { a: 1.001, b: 1.001 };
    expect(await problems(SAME, close, { answers: { tolerance: 0.01 } })).toEqual([]);
  });

  test('include that a claim names real points', async () => {
    const [first] = await problems(SAME, SAME, {}, { variant: { variant: 'typo' } });
    expect(first).toMatch(/a claim names .*typo.* does not register/);
  });
});

test.each([
  ['ch05/false-shareing', 'ch05/false-sharing'],
  ['ch04/false-sharing', 'ch05/false-sharing'],
  ['False_Sharing.cpp', 'ch05/false-sharing'],
  ['branchless', 'ch03/branchless-select'],
  ['quicksort', undefined],
])('the id nearest to %s is %s', (typed, nearest) => {
  const ids = ['ch03/branch-prediction', 'ch03/branchless-select', 'ch05/false-sharing'];
  expect(suggestId(typed, ids).match(/Did you mean (.*)\?/)?.[1]).toBe(nearest);
});
