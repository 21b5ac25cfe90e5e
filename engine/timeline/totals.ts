// A timeline added up by thread, by lock and by zone. Its field names are those of `--json`.
import { sum } from '../measure/statistics.ts';
import type { Timeline } from './record.ts';
import {
  type Interval,
  isOfLock,
  lengthOf,
  type Span,
  type State,
  stretchesOf,
} from './threads.ts';

export type ThreadTotals = { name: string } & Record<`${State | 'unmarked'}_ns`, number>;

export interface LockTotals {
  name: string;
  /** How many locks have this name. */
  locks: number;
  taken: number;
  /** How long the lock was held by any thread. For several locks of one name, the mean. */
  held_ns: number;
  /** Over all threads. */
  waited_ns: number;
  longest_wait_ns: number;
}

export interface ZoneTotals {
  name: string;
  waiting: boolean;
  count: number;
  /** Over all threads, with whatever is nested in it. */
  total_ns: number;
  longest_ns: number;
}

export interface Totals {
  threads: ThreadTotals[];
  /** `locks` and `zones` are sorted with the largest first. */
  locks: LockTotals[];
  zones: ZoneTotals[];
}

const longest = (spans: Span[]): number =>
  spans.reduce((most, span) => Math.max(most, lengthOf(span)), 0);

/** The total time that the intervals cover, with overlaps counted once. */
function covered(intervals: Interval[]): number {
  let [total, reached] = [0, 0];
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    total += Math.max(end - Math.max(start, reached), 0);
    reached = Math.max(reached, end);
  }
  return total;
}

function byThread({ threads, recordedNs }: Timeline): ThreadTotals[] {
  return threads.map((thread) => {
    const totals = { working_ns: 0, holding_ns: 0, waiting_ns: 0 };
    for (const stretch of stretchesOf(thread)) totals[`${stretch.state}_ns`] += lengthOf(stretch);
    return { name: thread.name, ...totals, unmarked_ns: recordedNs - sum(Object.values(totals)) };
  });
}

function byLock({ threads }: Timeline): LockTotals[] {
  const all = threads.flatMap(({ spans }) => spans.filter(isOfLock));
  const totals = [...Map.groupBy(all, ({ name }) => name)].map(([name, spans]) => {
    const holds = spans.filter(({ kind }) => kind === 'hold');
    const waits = spans.filter(({ kind }) => kind === 'lock-wait');
    const locks = new Set(spans.map(({ lock }) => lock)).size;
    const held = [...Map.groupBy(holds, ({ lock }) => lock).values()].map(covered);
    return {
      name,
      locks,
      taken: holds.length,
      held_ns: sum(held) / locks,
      waited_ns: sum(waits.map(lengthOf)),
      longest_wait_ns: longest(waits),
    };
  });
  return totals.sort((a, b) => b.waited_ns - a.waited_ns);
}

function byZone({ threads }: Timeline): ZoneTotals[] {
  const totals = new Map<string, ZoneTotals>();
  for (const thread of threads) {
    const zones = thread.spans.filter((span) => !isOfLock(span));
    for (const [key, spans] of Map.groupBy(zones, ({ kind, name }) => `${kind} ${name}`)) {
      const before = totals.get(key);
      totals.set(key, {
        name: spans[0]?.name ?? '',
        waiting: spans[0]?.kind === 'wait',
        count: (before?.count ?? 0) + spans.length,
        total_ns: (before?.total_ns ?? 0) + covered(spans),
        longest_ns: Math.max(before?.longest_ns ?? 0, longest(spans)),
      });
    }
  }
  return [...totals.values()].sort((a, b) => b.total_ns - a.total_ns);
}

export function totalsOf(timeline: Timeline): Totals {
  return { threads: byThread(timeline), locks: byLock(timeline), zones: byZone(timeline) };
}
