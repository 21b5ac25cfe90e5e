import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TARGETS } from '../../engine/target.ts';
import { buildFor, closeTools, programProject, sampleAll } from '../support/programs.ts';

afterAll(closeTools);

const countersOf = (sample) =>
  Object.fromEntries(sample.counters.map(({ name, value }) => [name, value]));

describe.each(TARGETS)('the harness on %s', (target) => {
  let samples = new Map();
  let warnings = [];
  const counters = (name) => countersOf(samples.get(name));

  beforeAll(async () => {
    const { launch, diagnostics } = await buildFor(target, programProject('api.cpp'));
    warnings = diagnostics;
    samples = await sampleAll(launch, 6);
  });

  test('compiles without a warning', () => {
    expect(warnings).toEqual([]);
  });

  test('expands and names points as Google Benchmark does', () => {
    expect([...samples.keys()]).toEqual([
      'plain',
      ...['range/8', 'range/64', 'range/512', 'range/1000'],
      ...['signed/-5', 'signed/-4', 'signed/-1', 'signed/0', 'signed/1', 'signed/4'],
      ...['dense/0', 'dense/2', 'dense/4'],
      ...['ranges/1/4', 'ranges/2/4', 'ranges/1/8', 'ranges/2/8'],
      ...['product/1/7', 'product/2/7'],
      'named/rows:3/4',
      'wide/1099511627776',
      'fixed/iterations:9',
      'tuned/min_time:0.500/repeats:3/real_time',
      ...['team/threads:1', 'team/threads:3', 'team/threads:4'],
      ...['applied/5/6', 'keep_running/42', 'batches'],
      ...['sized<short>', 'sized<short,3>', 'sized<int, 5>', 'captured/greeting'],
      ...['Filled/direct', 'Filled/later/1', 'Typed<int>/ints'],
      ...['threaded/threads:3', 'paused', 'manual/manual_time', 'hooked/threads:2'],
      ...['refused/threads:2', 'declined', 'no_loop', 'at run time/2', 'lambda'],
    ]);
  });

  test.each([
    ['plain', 6],
    ['fixed/iterations:9', 9],
    ['keep_running/42', 6],
    ['batches', 8],
    ['team/threads:4', 24],
  ])('%s runs as many iterations as it reports: %d', (name, loops) => {
    expect([samples.get(name).iterations, counters(name).loops]).toEqual([loops, loops]);
  });

  test('passes arguments, template arguments, captures and fixtures through', () => {
    expect(counters('keep_running/42')).toMatchObject({ argument: 42, bytes_per_second: 48 });
    expect(samples.get('keep_running/42').label).toBe('a "label"\n');
    expect(counters('sized<int, 5>').bytes).toBe(20);
    expect(counters('captured/greeting').length).toBe(15);
    expect(counters('at run time/2').length).toBe(4);
    expect(counters('Filled/direct').size).toBe(3);
  });

  test('offers thread_index and threads as fields and as methods', () => {
    expect(counters('threaded/threads:3')).toEqual({ 'as field': 12, 'as method': 12, first: 1 });
  });

  test('calls Setup once for all threads', () => {
    expect(counters('hooked/threads:2')['set-ups']).toBe(2);
  });

  test('uses manual time, and counts pauses', () => {
    expect(samples.get('manual/manual_time').wallNs).toBe(1.5e9);
    expect(samples.get('paused').pauses).toBe(6);
  });

  test('skips a point without hanging its other threads', () => {
    expect(samples.get('refused/threads:2')).toMatchObject({
      reason: 'error',
      message: 'no input',
    });
    expect(samples.get('declined')).toMatchObject({ reason: 'message', message: 'not today' });
    expect(samples.get('no_loop').message).toMatch(/no timed loop/);
  });

  test('builds an input once, and frees it when the sweep moves on', async () => {
    const { launch } = await buildFor(target, programProject('cached.cpp'));
    const seen = [...(await sampleAll(launch, 1)).values()].map(countersOf);
    expect(seen.map(({ builds }) => builds)).toEqual([1, 2, 2, 3]);
    expect(seen.map(({ alive }) => alive)).toEqual([1, 2, 2, 1]);
    // The top half of SplitMix64's published first output for seed 0.
    expect(seen[0].random).toBe(0xe220a839);
  });
});

test.each(TARGETS)(
  'Latencies reports the percentiles that it has enough for, on %s',
  async (target) => {
    const { launch } = await buildFor(target, programProject('latencies.cpp'));
    expect([...(await sampleAll(launch, 1)).values()].map(countersOf)).toEqual([
      {},
      { p50_ns: 5, p90_ns: 9, p100_ns: 10 },
      { p50_ns: 1000, p90_ns: 1800, p95_ns: 1900, p99_ns: 1980, 'p99.9_ns': 1998, p100_ns: 2000 },
    ]);
  },
);
