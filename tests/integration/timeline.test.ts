import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../engine/limits.ts';
import { launchNative } from '../../engine/node/native.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { TARGETS } from '../../engine/target.ts';
import { recordTimeline } from '../../engine/timeline/record.ts';
import { totalsOf } from '../../engine/timeline/totals.ts';
import { buildNative } from '../../toolchain/native/build.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { hotloop } from '../support/command.ts';
import { buildFor, closeTools, programPath, programProject } from '../support/programs.ts';

afterAll(closeTools);

const project = programProject('timeline.cpp');
const record = (launch, variant, options = {}) =>
  recordTimeline(launch, {
    choose: (points) => points.find((point) => point.variant === variant),
    ...options,
  });
const counts = (rows, field) => Object.fromEntries(rows.map((row) => [row.name, row[field]]));

describe.each(TARGETS)('on %s', (target) => {
  let launch = null;
  beforeAll(async () => {
    const built = await buildFor(target, project);
    expect(built.diagnostics).toEqual([]);
    launch = built.launch;
  });

  test('two threads take turns at a lock, by one clock', async () => {
    const timeline = await record(launch, 'turns');
    const { threads, locks, zones } = totalsOf(timeline);
    expect(threads.map(({ name }) => name)).toEqual(['thread 0', 'thread 1']);
    expect([counts(locks, 'taken'), counts(zones, 'count')]).toEqual([{ shared: 40 }, { job: 40 }]);
    const holds = timeline.threads
      .flatMap(({ spans }) => spans.filter(({ kind }) => kind === 'hold'))
      .sort((a, b) => a.start - b.start);
    const overlaps = holds.slice(1).map(({ start }, index) => holds[index].end - start);
    expect(Math.max(...overlaps)).toBeLessThanOrEqual(4 * timeline.tickNs);
  });

  test("a pool's thread shows from the start of the loop", async () => {
    const timeline = await record(launch, 'pool');
    const worker = timeline.threads.find(({ name }) => name === '<b>worker</b>');
    expect(worker.spans[0].start).toBe(0);
    expect(counts(totalsOf(timeline).zones, 'count')).toMatchObject({
      'a task, by a name that does not last': 6,
    });
  });

  test('every kind of lock is followed, and threads that have ended are kept', async () => {
    const { locks, threads } = totalsOf(await record(launch, 'kinds'));
    expect(counts(locks, 'taken')).toEqual({ readers: 2, timed: 2, lock: 4 });
    expect(counts(locks, 'locks')).toEqual({ readers: 1, timed: 1, lock: 2 });
    expect(threads.map(({ name }) => name)).toEqual([
      'thread 0',
      'other thread 1',
      'other thread 2',
    ]);
  });

  test('what does not fit is counted, and the timeline ends there', async () => {
    const { dropped, tooDeep, recordedNs, loopNs } = await record(launch, 'flood');
    expect(dropped).toBeGreaterThanOrEqual(2000 * LIMITS.timelineDepth - LIMITS.timelineSpans);
    expect(tooDeep).toBe(2000 * (70 - LIMITS.timelineDepth));
    expect(recordedNs).toBeLessThan(loopNs);
  });
});

test('recording has no data race', async () => {
  const flags = ['-fsanitize=thread'];
  const { executable } = await buildNative(project, findNativeCompiler(), { flags });
  let output = '';
  for (const variant of ['turns', 'pool', 'kinds', 'flood']) {
    const onOutput = (text) => {
      output += text;
    };
    const { threads } = await record(launchNative(executable), variant, { onOutput });
    expect(threads.length).toBeGreaterThan(0);
  }
  expect(output).toBe('');
});

test('run --timeline writes a trace and prints the totals, or says why it cannot', () =>
  withScratch(async (folder) => {
    const out = join(folder, 'trace.json');
    const run = (file, ...more) =>
      hotloop(['run', programPath(file), '--native', '--timeline', out, ...more]);
    const { status, stdout } = await run('timeline.cpp', '--filter', 'pool');
    expect(status).toBe(0);
    expect(stdout).toMatch(/2 threads spent[\s\S]*Waiting[\s\S]*^queue /m);
    const { traceEvents } = JSON.parse(readFileSync(out, 'utf8'));
    expect(traceEvents.map(({ name }) => name)).toContain('hold queue');

    const refused = await run('two-sums.cpp', '--json');
    expect([refused.status, refused.json.error.kind]).toEqual([2, 'input']);
  }));
