import { describe, expect, test } from 'vitest';
import { parseMessage } from '../../engine/harness/protocol.ts';
import { chromeTrace } from '../../engine/timeline/chrome-trace.ts';
import { hasMarks } from '../../engine/timeline/marks.ts';
import {
  cautionsAbout,
  describeStretch,
  describeTimeline,
  totalsTables,
} from '../../engine/timeline/sentences.ts';
import { readThreads, stretchesOf } from '../../engine/timeline/threads.ts';
import { totalsOf } from '../../engine/timeline/totals.ts';
import { axisTicks, columnShares, inView, panned, zoomed } from '../../engine/timeline/window.ts';

const span = (kind, name, start, end, lock = 0) => ({ kind, name, start, end, lock });
const timelineOf = (threads, more = {}) => ({
  ...{ point: { name: 'jobs', threads: 2 }, cores: 2, tickNs: 1, slowdown: 1 },
  ...{ recordedNs: 1000, loopNs: 1000, dropped: 0, tooDeep: 0 },
  threads: threads.map((spans, index) => ({ name: `thread ${index}`, spans })),
  ...more,
});
const statesOf = (spans) => stretchesOf({ spans }).map((one) => [one.state, one.start, one.end]);

const contended = timelineOf([
  [span('work', 'job', 0, 600), span('hold', 'queue', 200, 600)],
  [
    span('work', 'job', 0, 1000),
    span('lock-wait', 'queue', 300, 600),
    span('hold', 'queue', 600, 1000),
  ],
]);

describe('what the harness sends', () => {
  const marked = (threads) => ({
    ...{ type: 'timeline', iterations: 1, loopNs: 100, recordedNs: 100, dropped: 0, tooDeep: 0 },
    names: ['job', 'queue'],
    threads: threads.map((thread) => ({
      name: '',
      threadIndex: -1,
      spans: [0, 0, 0, 1],
      ...thread,
    })),
  });

  test('becomes spans', () => {
    expect(readThreads(marked([{ spans: [0, 0, 10, 90, 7, 3, 20, 5] }]))[0].spans).toEqual([
      span('work', 'job', 10, 100),
      span('hold', 'queue', 20, 25, 3),
    ]);
  });

  test('gives each thread that marked anything a name of its own', () => {
    const threads = [
      { name: 'worker' },
      { threadIndex: 1 },
      { name: 'worker' },
      { threadIndex: 0 },
      { spans: [] },
    ];
    const names = readThreads(marked(threads)).map(({ name }) => name);
    expect(names).toEqual(['thread 0', 'thread 1', 'worker 1', 'worker 2']);
  });

  test.each([
    ['a name that is not listed', [8, 0, 0, 1]],
    ['a span past the end', [0, 0, 99, 2]],
    ['part of a span', [0, 0, 0]],
    ['too many spans', Array(400_004).fill(0)],
  ])('is refused with %s', (_, spans) => {
    expect(() => readThreads(marked([{ spans }]))).toThrow(/overwrote the harness/);
  });

  test('is refused with a negative time or too many threads', () => {
    const parse = (threads) => parseMessage(JSON.stringify(marked(threads)));
    expect(parse([{}])).toBeDefined();
    expect(parse([{ spans: [0, 0, -1, 1] }])).toBeUndefined();
    expect(parse(Array(257).fill({}))).toBeUndefined();
  });
});

test('work under a lock is holding, and a wait under one is waiting', () => {
  const spans = [
    span('hold', 'outer', 0, 40),
    span('work', 'step', 10, 50),
    span('lock-wait', 'inner', 20, 30, 1),
    span('work', 'later', 70, 80),
  ];
  expect(statesOf(spans)).toEqual([
    ['holding', 0, 10],
    ['holding', 10, 20],
    ['waiting', 20, 30],
    ['holding', 30, 40],
    ['working', 40, 50],
    ['working', 70, 80],
  ]);
});

test('a sleep on a condition variable is waiting, though it starts and ends with the lock held', () => {
  const spans = [
    span('hold', 'queue', 0, 12),
    span('wait', 'no task', 10, 92),
    span('hold', 'queue', 90, 100),
  ];
  expect(statesOf(spans)).toEqual([
    ['holding', 0, 10],
    ['waiting', 10, 90],
    ['holding', 90, 100],
  ]);
});

test('totals account for all of each thread, and are put in words', () => {
  const totals = totalsOf(contended);
  expect(totalsTables(contended, totals).map(({ rows }) => rows)).toEqual([
    [
      ['thread 0', '200 ns (20%)', '400 ns (40%)', '0', '400 ns (40%)'],
      ['thread 1', '300 ns (30%)', '400 ns (40%)', '300 ns (30%)', '0'],
    ],
    [['queue', '2', '800 ns (80%)', '300 ns', '300 ns']],
    [['job', '2', '1.6 µs', '1 µs']],
  ]);
  expect(describeTimeline(contended, totals)).toBe(
    'In 1 µs, 2 threads spent 25% of their time working, 40% holding a lock, ' +
      '20% outside any mark and 15% waiting for “queue”.',
  );
  const [, waiter] = contended.threads;
  expect(describeStretch(stretchesOf(waiter)[1], waiter, contended.threads)).toBe(
    'thread 1 waits for “queue” for 300 ns, from 300 ns. Meanwhile it works in “job”. Held by thread 0.',
  );
});

test('readers who overlap, locks that share a name and zones that recurse count once', () => {
  const { locks, zones } = totalsOf(
    timelineOf([
      [span('hold', 'shard', 0, 600), span('work', 'sort', 0, 500), span('work', 'sort', 100, 200)],
      [span('hold', 'shard', 400, 800), span('hold', 'shard', 800, 1000, 1)],
    ]),
  );
  expect(locks).toMatchObject([{ locks: 2, taken: 3, held_ns: 500 }]);
  expect(zones).toMatchObject([{ count: 2, total_ns: 500 }]);
});

test.each([
  [{ dropped: 1200, loopNs: 5000 }, /^1,200 marks were dropped.* first 1 µs of 5 µs/],
  [{ tooDeep: 3 }, /already had 64 open/],
  [{ slowdown: 4 }, /took 4.0x as long/],
  [{ tickNs: 5000 }, /too short for this clock/],
  [{ cores: 1 }, /2 threads shared 1 core\./],
])('a caution comes with %o', (change, caution) => {
  expect(cautionsAbout(contended)).toEqual([]);
  expect(cautionsAbout({ ...contended, ...change })).toEqual([expect.stringMatching(caution)]);
});

test('a trace is in microseconds, with locks that overlap on tracks of their own', () => {
  const spans = [
    span('hold', 'a', 0, 600),
    span('work', 'job', 250, 750),
    span('hold', 'b', 500, 900),
  ];
  const { traceEvents } = JSON.parse(chromeTrace(timelineOf([spans])));
  const trackOf = ({ tid }) =>
    traceEvents.find((one) => one.name === 'thread_name' && one.tid === tid).args.name;
  const slices = traceEvents.filter(({ ph }) => ph === 'X');
  expect(slices.map((one) => [trackOf(one), one.tid, one.name, one.ts, one.dur])).toEqual([
    ['thread 0', 1, 'job', 0.25, 0.5],
    ['thread 0: locks', 2, 'hold a', 0, 0.6],
    ['thread 0: locks', 3, 'hold b', 0.5, 0.4],
  ]);
});

test('zooming keeps its anchor still, and nothing leaves the recording', () => {
  const all = { start: 0, end: 8000 };
  const near = zoomed(all, 4, 2000, 8000);
  expect(near).toEqual({ start: 1500, end: 3500 });
  expect(panned(near, 9000, 8000)).toEqual({ start: 6000, end: 8000 });
  expect(zoomed(near, 0, 2000, 8000)).toEqual(all);
  expect(axisTicks(near, 5).map(({ label }) => label)).toEqual([
    '1.5 µs',
    '2.0 µs',
    '2.5 µs',
    '3.0 µs',
  ]);
});

test('stretches that share a pixel share its height', () => {
  const view = { start: 200, end: 1000 };
  const shares = columnShares(inView(stretchesOf(contended.threads[1]), view), view, 2);
  expect([...shares.working, ...shares.waiting, ...shares.holding]).toEqual([
    0.25, 0, 0.75, 0, 0, 1,
  ]);
});

test('only code that includes the header has marks', () => {
  const marks = (text) => hasMarks({ files: [{ text }] });
  expect(marks('int a;\n#include <hotloop_timeline.h>')).toBe(true);
  expect(marks('// #include <hotloop_timeline.h>')).toBe(false);
});
