import { expect, test } from 'vitest';
import { fitComplexities } from '../../engine/measure/complexity.ts';
import { measure } from '../../engine/measure/measure.ts';
import { warningsAbout } from '../../engine/measure/warnings.ts';
import { resultsDocument } from '../../engine/report/document.ts';
import { describeResults } from '../../engine/report/sentence.ts';
import { fakeProgram, point, seeded } from '../support/fake-program.ts';

function measured(points, cost, machine) {
  const { sampler, ready } = fakeProgram(points, cost, machine);
  return measure(sampler, ready);
}

const one = [point('a')];
const random = seeded(3);

test.each([
  ['nothing', [], [point('a'), point('a', [], 2)], () => 100],
  ['an empty loop', ['optimised-away'], one, () => 0.4],
  ['a loop that has gone', ['optimised-away'], one, () => 0],
  ['a debugger', ['slow-engine'], one, () => 100, { deadWorkNs: 40 }],
  ['a 1 ms timer', ['coarse-timer'], one, () => 100, { tickNs: 1e6 }],
  ['a pause in each short iteration', ['coarse-timer'], one, (_, __, n) => ({ ns: 90, pauses: n })],
  [
    'too few fixed iterations',
    ['coarse-timer'],
    [point('a', [], 1, { fixedIterations: 9 })],
    () => 900,
  ],
  ['4 threads on 2 cores', ['oversubscribed'], [point('a', [], 4)], () => 100],
  ['a busy core', ['busy-cores'], [point('a', [], 2)], () => 100, { freeCores: 1 }],
  ['erratic times', ['noise'], one, () => 100 * 30 ** random()],
])('%s gives the warnings %j', async (_, kinds, points, cost, machine) => {
  const warnings = warningsAbout(await measured(points, cost, machine));
  expect(warnings.map(({ kind }) => kind)).toEqual(kinds);
});

test('a loop that was optimised away is not called faster', async () => {
  const results = await measured([point('a'), point('b')], ({ variant }) =>
    variant === 'a' ? 9 : 0,
  );
  expect(results.comparisons[0].verdict).toBe('inconclusive');
  expect(describeResults(results)).toBe('b was optimised away, so its time means nothing.');
});

test.each([
  ['1', () => 1],
  ['N', (n) => n],
  ['NlgN', (n) => n * Math.log2(n)],
  ['N^2', (n) => n * n],
])('times that grow as %s are fitted so', async (order, curve) => {
  const points = [16, 64, 256, 1024].map((n) => point('a', [n], 1, { complexity: 'auto' }));
  const results = await measured(points, ({ args: [n] }) => ({ ns: 3 * curve(n), complexityN: n }));
  expect(fitComplexities(results.rows)).toMatchObject([
    { order, coefficient: expect.closeTo(3, 1) },
  ]);
  const { benchmarks } = resultsDocument(results, { date: new Date() });
  expect(benchmarks.slice(-2).map(({ name }) => name)).toEqual(['a_BigO', 'a_RMS']);
});
