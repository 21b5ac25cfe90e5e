import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCaches, findLine, readProfile } from '../../engine/machine/profile.ts';
import { measure } from '../../engine/measure/measure.ts';
import { resultsDocument } from '../../engine/report/document.ts';
import { formatBytes } from '../../engine/report/format.ts';
import { usageTable } from '../../engine/report/usage.ts';
import { factsOf } from '../../site/src/machine/facts.ts';
import { fakeProgram, point, seeded } from '../support/fake-program.ts';

const [KIB, MIB] = [2 ** 10, 2 ** 20];
const SIZES = Array.from({ length: 17 }, (_, i) => [4 * KIB * 2 ** i, 6 * KIB * 2 ** i]).flat();

/** A model: past its size, a cache keeps a share of the data that falls off quickly. */
function latencyOf(levels, memoryNs, noise = () => 1) {
  const time = (bytes) =>
    levels.reduceRight((further, [size, ns]) => {
      const hits = Math.min(size / bytes, 1) ** 3;
      return hits * ns + (1 - hits) * further;
    }, memoryNs);
  return new Map(SIZES.map((bytes) => [bytes, time(bytes) * noise()]));
}

const DESKTOP = [
  [48 * KIB, 1],
  [1.25 * MIB, 3.5],
  [24 * MIB, 15],
];
const LAPTOP = [
  [128 * KIB, 1],
  [12 * MIB, 5],
];

test.each([[DESKTOP], [LAPTOP]])(
  'caches are found to within 1.5x, through noise (%#)',
  (levels) => {
    const property = fc.property(fc.nat(), (seed) => {
      const random = seeded(seed);
      const found = findCaches(latencyOf(levels, 100, () => 1 + 0.08 * random()));
      expect(found).toHaveLength(levels.length);
      for (const [level, [size]] of levels.entries()) {
        expect(Math.abs(Math.log(found[level].bytes / size))).toBeLessThanOrEqual(Math.log(1.5));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  },
);

test('a spike is no cache, and nor is a step within main memory', () => {
  const curve = latencyOf(LAPTOP, 100);
  curve.set(16 * KIB, 9);
  for (const size of SIZES.filter((bytes) => bytes >= 192 * MIB)) curve.set(size, 250);
  expect(findCaches(curve).map(({ bytes }) => bytes)).toEqual([128 * KIB, 12 * MIB]);
});

test.each([
  [[3, 3, 3.2, 4.5, 4.5, 4.6], 64],
  [[3, 3, 3, 3, 5, 5], 128],
  [[3, 6, 3, 3, 3, 3], undefined],
])('pairs that take %j mean a line of %s', (times, line) => {
  expect(findLine(new Map(times.map((time, i) => [8 << i, time])))).toBe(line);
});

test('a figure is as sure as its passes agree, and one that was not measured is absent', () => {
  const pass = (l1, missNs) => ({
    latency: latencyOf([[l1, 1], DESKTOP[1]], 100),
    pairs: new Map(),
    stream: new Map([[0, MIB / 20]]),
    branch: new Map([
      [0, 1],
      [1, 1 + missNs / 2],
    ]),
    parallelism: 1,
  });
  const passes = [pass(32 * KIB, 5), pass(32 * KIB, 6), pass(24 * KIB, 9)];
  const profile = readProfile({ cores: 1, passes });
  expect(profile).toMatchObject({
    caches: [{ bytes: { value: 32 * KIB, certainty: 'fair' } }, { bytes: { certainty: 'sure' } }],
    mispredictionNs: { value: 6, low: 5, high: 9, certainty: 'unsure' },
    bytesPerSecond: { value: expect.closeTo(20e9, -3), certainty: 'sure' },
    coreToCoreNs: undefined,
    lineBytes: undefined,
  });
  expect(factsOf(profile).find(({ title }) => title === 'Core to core').figure).toBe('Not found');
});

test.each([
  [64, '64 B'],
  [1023 * KIB, '1,020 KiB'],
  [MIB, '1 MiB'],
  [1.25 * MIB, '1.25 MiB'],
])('%d bytes are %s', (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});

test('hardware events are given for one iteration, with the instructions per cycle', async () => {
  const { sampler, ready } = fakeProgram([point('a', [], 2)], (_, __, each) => ({
    ns: 100,
    cpuNs: 200 * each,
    processNs: 300 * each,
    events: { cycles: 800 * each, instructions: 2000 * each, page_faults: 0 },
  }));
  const results = await measure(sampler, ready);
  const { columns, rows } = usageTable(results);
  expect(Object.fromEntries(columns.map(({ title }, i) => [title, rows[0][i]]))).toEqual({
    'Per iteration': 'a/threads:2',
    'Thread CPU': '100 ns',
    'Process CPU': '150 ns',
    'Cores busy': '3.0',
    IPC: '2.5',
    Cycles: '400',
    Instructions: '1,000',
  });
  const [entry] = resultsDocument(results, { date: new Date() }).benchmarks;
  expect(entry).toMatchObject({ cpu_time: 100, process_cpu_time: 150, events: { cycles: 400 } });
});
