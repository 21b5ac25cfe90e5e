import { expect, test } from 'vitest';
import { recordingText } from '../../engine/course/recordings.ts';
import { manifestSchema } from '../../engine/manifest/lab.ts';
import { check } from '../../engine/measure/check.ts';
import { describeEvidence, judgeClaims } from '../../engine/report/claims.ts';
import { readSavedRun } from '../../engine/report/saved-run.ts';
import { describeResults } from '../../engine/report/sentence.ts';
import { resultsTable } from '../../engine/report/table.ts';
import { usageTable } from '../../engine/report/usage.ts';
import { chartViews } from '../../site/src/chart/views.ts';
import { counter, fakeProgram, point } from '../support/fake-program.ts';

const manifest = manifestSchema.parse({
  version: 1,
  title: '',
  simulation: true,
  counters: { goodput: 'Goodput' },
  claims: [
    { id: 'c', says: '', counter: 'goodput', variant: { variant: 'shed' }, value: { atLeast: 90 } },
  ],
});

async function simulate(variants = ['queue', 'shed']) {
  const program = fakeProgram(
    variants.map((name) => point(name)),
    ({ variant }) => {
      const goodput = variant === 'shed' ? 100 : 2;
      const counted = { goodput, p50_ns: 1e6, p99_ns: 2e6, check: goodput };
      const counters = Object.entries(counted).map(([name, value]) => counter(name, value));
      return { ns: 1e6, cpuNs: 1e6, counters };
    },
  );
  const results = await check(program.sampler, program.ready, 'all', { rules: manifest });
  return { results, calls: program.calls };
}

test('a simulation calls each point once, and its variants may differ', async () => {
  const { results, calls } = await simulate();
  expect(calls).toEqual(['queue', 'shed'].map((name) => ({ name, iterations: 1 })));
  expect(results.comparisons).toEqual([]);
  const claims = [{ ...manifest.claims[0], baseline: { variant: 'queue', args: [], threads: 1 } }];
  claims[0].value = { atLeast: 50 };
  const [judgement] = judgeClaims({ ...manifest, claims }, results, { runner: 'native' });
  expect(judgement.status).toBe('holds');
});

test('its figures are labelled as modelled, with no time, live and from a recording', async () => {
  const { results } = await simulate();
  const lab = { manifest, project: { files: [], build: {} } };
  const text = await recordingText(lab, results, { target: 'native', date: new Date() });
  for (const run of [results, readSavedRun('it', text, manifest).results]) {
    expect(describeResults(run, manifest)).toBe('Goodput: 100 for shed.');
    const { columns, sizes } = resultsTable(run, manifest);
    expect(columns.map(({ title }) => title).join()).toBe(
      'Modelled,Goodput,p50 latency,p99 latency',
    );
    expect([sizes, usageTable(run, manifest)]).toEqual([undefined, undefined]);
    const titles = chartViews(run, manifest).map(({ model }) => model.y.title);
    expect(titles).toEqual(['Goodput (modelled)']);
    const [judgement] = judgeClaims(manifest, run, { runner: 'native' });
    expect(describeEvidence(judgement)).toBe('Modelled 100; expected 90 or more.');
  }
});

test('an edit that removes the leading point does not bring back a time', async () => {
  const { results } = await simulate(['queue']);
  expect(describeResults(results, manifest)).toBe('The simulation has run.');
});
