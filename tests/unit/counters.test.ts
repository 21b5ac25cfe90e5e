import { describe, expect, test } from 'vitest';
import { recordingText } from '../../engine/course/recordings.ts';
import { manifestSchema } from '../../engine/manifest/lab.ts';
import { measure } from '../../engine/measure/measure.ts';
import { describeEvidence, judgeClaims } from '../../engine/report/claims.ts';
import { readSavedRun } from '../../engine/report/saved-run.ts';
import { describeResults } from '../../engine/report/sentence.ts';
import { resultsTable } from '../../engine/report/table.ts';
import { chartViews } from '../../site/src/chart/views.ts';
import { counter, fakeProgram, point } from '../support/fake-program.ts';

const PLATFORM = { runner: 'chromium' };
const COUNTED = {
  steady: { lost_percent: 0, p50_ns: 2000, p99_ns: 3000, p100_ns: 4000, other: 1 },
  spiky: { lost_percent: 40, p50_ns: 0, p99_ns: 90_000, p100_ns: 2e6, other: 1 },
};

function measured(cost) {
  const usual = ({ variant }) => ({
    ns: 100,
    counters: Object.entries(COUNTED[variant]).map(([name, value]) => counter(name, value)),
  });
  const { sampler, ready } = fakeProgram([point('steady'), point('spiky')], cost ?? usual);
  return measure(sampler, ready);
}

const manifestWith = (claim) =>
  manifestSchema.parse({
    version: 1,
    title: '',
    item: 'frame',
    counters: { lost_percent: 'Lost' },
    claims: [{ id: 'c', says: '', variant: { variant: 'spiky' }, ...claim }],
  });

const LOST = { counter: 'lost_percent', value: { atLeast: 1 } };
const TAIL = { counter: 'p99_ns', baseline: { variant: 'steady' }, value: { atLeast: 10 } };

describe('a claim about a counter', () => {
  test.each([
    [LOST, 'holds', 'Measured 40%; expected 1% or more.'],
    [{ ...LOST, value: { atLeast: 0, atMost: 0 } }, 'fails', 'Measured 40%; expected 0%.'],
    [TAIL, 'holds', 'Measured 30x; expected 10x or more.'],
    [{ ...TAIL, value: { atMost: 2 } }, 'fails', 'Measured 30x; expected 2x or less.'],
    [{ ...LOST, counter: 'typo' }, 'untestable', 'What it is about was not measured.'],
  ])('%j %s, live and from its recording', async (claim, status, evidence) => {
    const lab = { manifest: manifestWith(claim), project: { files: [], build: {} } };
    const results = await measured();
    const text = await recordingText(lab, results, { target: 'native', date: new Date() });
    for (const run of [results, readSavedRun('it', text).results]) {
      const [judgement] = judgeClaims(lab.manifest, run, PLATFORM);
      expect([judgement.status, describeEvidence(judgement)]).toEqual([status, evidence]);
    }
  });

  test('leads the result, and the table gives its unit', async () => {
    const results = await measured();
    expect(describeResults(results, manifestWith(LOST))).toBe('Lost: 40% for spiky.');
    expect(describeResults(results, manifestWith(TAIL))).toBe(
      'p99 latency: 3 µs for steady, and 90 µs for spiky.',
    );
    const { columns, rows } = resultsTable(results, manifestWith(LOST));
    expect(rows[1][columns.findIndex(({ title }) => title === 'worst latency')]).toBe('2 ms');
  });

  test.each([
    { counter: 'n' },
    { counter: 'n', speedup: { atLeast: 1 } },
    { speedup: { atLeast: 1 } },
    { ...LOST, except: [{ says: '', speedup: { atLeast: 1 } }] },
  ])('is refused as %j', (claim) => {
    expect(() => manifestWith(claim)).toThrow(/a counter and a value/);
  });
});

test('a counter is the median over the samples, whatever the typical sample had', async () => {
  let calls = 0;
  // The samples of median time are the ones with a wild count.
  const { rows } = await measured(({ variant }) => {
    const turn = variant === 'steady' ? calls++ % 5 : 0;
    return { ns: 100 + turn, counters: [counter('n', turn === 2 ? 1e6 : 7)] };
  });
  expect(rows[0].typical.counters[0].value).toBe(1e6);
  expect(rows[0].counters).toMatchObject([{ name: 'n', value: 7 }]);
});

test('a lab charts the counters that it names, and any other file all of its own', async () => {
  const results = await measured();
  const labels = (hints) => chartViews(results, hints).map(({ label }) => label);
  expect(labels(manifestWith(LOST))).toEqual(['Speed', 'Latency', 'Lost']);
  expect(labels()).toEqual(['Speed', 'Latency', 'lost_percent', 'other']);
  const { model } = chartViews(results, manifestWith(LOST))[2];
  expect(model.series[0].marks.map(({ y }) => model.y.format(y))).toEqual(['0%', '40%']);
});

test('a latency distribution has a line for each variant, without what the clock missed', async () => {
  const { model } = chartViews(await measured(), manifestWith(LOST))[1];
  expect(model.x.ticks.map(({ label }) => label)).toEqual(['p50', 'p99', 'worst']);
  expect(model.series.map(({ label, marks }) => [label, ...marks.map(({ y }) => y)])).toEqual([
    ['steady', 2000, 3000, 4000],
    ['spiky', 90_000, 2e6],
  ]);
});
