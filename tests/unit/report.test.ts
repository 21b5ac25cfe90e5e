import { describe, expect, test } from 'vitest';
import { measure } from '../../engine/measure/measure.ts';
import { resultsDocument } from '../../engine/report/document.ts';
import { formatArgument, formatTime } from '../../engine/report/format.ts';
import { describeComparison, describeResults } from '../../engine/report/sentence.ts';
import { withGhost } from '../../site/src/chart/ghost.ts';
import { chartModel } from '../../site/src/chart/model.ts';
import { counter, fakeProgram, point } from '../support/fake-program.ts';

function measured(points, cost) {
  const { sampler, ready } = fakeProgram(points, cost, { tickNs: 1 });
  return measure(sampler, ready);
}

describe('the sentence', () => {
  const between = (baseline, variant, [value, low, high], verdict, answer = 'agrees') =>
    describeComparison(
      { baseline, variant, speedup: { value, low, high }, verdict, answer },
      { argument: { unit: 'percent', phrase: '{} paid' } },
    );
  const [a, b] = [point('packed'), point('padded')];

  test('gives the ratio and its interval, always as a number above 1', () => {
    expect(between(a, b, [4.1, 3.8, 4.4], 'faster')).toBe(
      'padded is 4.1x faster than packed, 3.8x to 4.4x.',
    );
    expect(between(a, b, [0.25, 0.2, 0.3125], 'slower')).toBe(
      'padded is 4.0x slower than packed, 3.2x to 5.0x.',
    );
  });

  test('names no winner in a tie or in doubt', () => {
    expect(between(a, b, [1, 0.99, 1.01], 'same')).toBe(
      'padded is as fast as packed, to within 3%.',
    );
    expect(between(a, b, [1.1, 0.9, 1.2], 'inconclusive')).toBe(
      'padded is 0.90x to 1.20x as fast as packed: too close to call.',
    );
  });

  test('says what the two points share, and how they differ', () => {
    expect(between(point('a', [50], 2), point('b', [50], 2), [3, 3, 3], 'faster')).toMatch(
      /^With 50% paid and 2 threads, b is 3.0x faster than a,/,
    );
    expect(between(point('a', [50]), point('a', [50], 2), [1.6, 1.5, 1.7], 'faster')).toMatch(
      /^a \(50% paid\) is 1.60x faster with 2 threads than with 1 thread,/,
    );
  });

  test('leads with a wrong answer, however fast the others are', async () => {
    const results = await measured([point('a'), point('fast'), point('wrong')], ({ variant }) => ({
      ns: variant === 'fast' ? 1 : 100,
      counters: [counter('check', variant === 'wrong' ? 2 : 1)],
    }));
    expect(describeResults(results)).toBe(
      'wrong gives a different answer than a, so its speed does not count.',
    );
  });
});

test.each([
  [0.6849, '0.685 ns'],
  [999.7, '1 µs'],
  [12_345_678, '12.3 ms'],
  [5e12, '5,000 s'],
])('%d ns is written as %s', (ns, text) => {
  expect(formatTime(ns)).toBe(text);
});

test('an argument is never rounded', () => {
  expect([65_536, 65_537, 0].map((n) => formatArgument(n, {}))).toEqual(['64 Ki', '65,537', '0']);
  expect(formatArgument(3 << 20, { argument: { unit: 'bytes' } })).toBe('3 MiB');
});

describe('the JSON document', () => {
  const runContext = { target: 'wasm', engine: 'test', executable: 'a.cpp', date: new Date(0) };

  test('gives times in the unit asked for, and rates over all threads', async () => {
    const results = await measured([point('a', [], 2, { unit: 'us' })], (_, __, iterations) => ({
      ns: 5000,
      counters: [counter('items_per_second', 2 * iterations, 1), counter('each', 6, 2)],
    }));
    expect(resultsDocument(results, runContext).benchmarks[0]).toMatchObject({
      name: 'a/threads:2',
      time_unit: 'us',
      real_time: 5,
      items_per_second: expect.closeTo(400_000, 3),
      each: 3,
    });
  });

  test('does not let a counter replace a field', async () => {
    const results = await measured([point('a')], () => ({
      ns: 10,
      counters: [counter('real_time', -1), counter('name', -1)],
    }));
    expect(resultsDocument(results, runContext).benchmarks[0]).toMatchObject({
      name: 'a',
      real_time: 10,
    });
  });
});

describe('the chart', () => {
  const sweep = (values) => ['a', 'b'].flatMap((name) => values.map((n) => point(name, [n])));
  const labels = ({ series }) => series.map(({ role, label }) => `${role}: ${label}`);

  test('has bars when nothing is swept', async () => {
    const model = chartModel(await measured([point('a'), point('b')], () => 10));
    expect(model.kind).toBe('bar');
    expect(model.x.ticks.map(({ label }) => label)).toEqual(['a', 'b']);
  });

  test('has a log axis for sizes that multiply, but not for even steps', async () => {
    expect(chartModel(await measured(sweep([8, 64, 512, 4096]), () => 10)).x.log).toBe(true);
    expect(chartModel(await measured(sweep([10, 40, 70, 100]), () => 10)).x.log).toBe(false);
  });

  test("has an ideal line and Amdahl's curve, both of which stop rising at the cores", async () => {
    const points = [1, 2, 4].map((threads) => point('job', [25], threads));
    const chart = { x: 'threads', y: 'speedup', model: 'amdahl' };
    const { series } = chartModel(await measured(points, () => 10), { chart });
    const heights = (role) => series.find((one) => one.role === role).marks.map(({ y }) => y);
    expect(heights('ideal')).toEqual([1, 2, 2, 2]);
    expect(heights('modelled')).toEqual([1, 1.6, 1.6, 1.6]);
  });

  test('shows the previous run as a ghost only on the same axes', async () => {
    const lines = chartModel(await measured(sweep([1, 2]), () => 10));
    const bars = chartModel(await measured([point('a')], () => 10));
    expect(labels(withGhost(lines, lines))).toEqual([
      'measured: a',
      'measured: b',
      'previous: a',
      'previous: b',
    ]);
    expect(withGhost(lines, bars)).toEqual(lines);
  });
});
