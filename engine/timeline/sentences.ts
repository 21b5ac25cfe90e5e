// A timeline in words and tables, for the page and the terminal alike.
import { LIMITS } from '../limits.ts';
import { sum } from '../measure/statistics.ts';
import { formatRatio, formatThreads, formatTime } from '../report/format.ts';
import type { Table } from '../report/table.ts';
import type { Timeline } from './record.ts';
import { lengthOf, type Span, STATES, type Stretch, type Thread } from './threads.ts';
import type { Totals } from './totals.ts';

const COLUMNS = [...STATES, 'unmarked'] as const;
const DOING = {
  working: 'working',
  holding: 'holding a lock',
  unmarked: 'outside any mark',
  waiting: 'waiting',
} as const;
/** A smaller share is left out of the summary. */
const WORTH_SAYING = 0.01;
const NOTABLE_SLOWDOWN = 1.5;
const ROWS_SHOWN = 20;

const NOTHING_MARKED =
  'No thread passed a mark during the timed loop. Mark work with hotloop::Zone, and locks with ' +
  'hotloop::Traced.';

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const counted = (count: number): string => count.toLocaleString('en');

/** Names the lock or zone that caused more than half of all the waiting, if one did. */
function mainWait({ locks, zones }: Totals, waitingNs: number): string {
  const [largest] = [
    ...locks.map(({ name, waited_ns }) => ({ ns: waited_ns, text: `for “${name}”` })),
    ...zones
      .filter(({ waiting }) => waiting)
      .map(({ name, total_ns }) => ({ ns: total_ns, text: `in “${name}”` })),
  ].sort((a, b) => b.ns - a.ns);
  if (!largest || largest.ns <= waitingNs / 2) return '';
  return largest.ns > 0.99 * waitingNs ? ` ${largest.text}` : `, mostly ${largest.text}`;
}

export function describeTimeline({ recordedNs }: Timeline, totals: Totals): string {
  const { threads } = totals;
  if (threads.length === 0) return NOTHING_MARKED;
  if (recordedNs === 0) return 'The timed loop was too short for the clock to see.';
  const parts = (Object.keys(DOING) as (keyof typeof DOING)[])
    .map((state) => ({ state, ns: sum(threads.map((one) => one[`${state}_ns`])) }))
    .map((part) => ({ ...part, share: part.ns / (threads.length * recordedNs) }))
    .filter(({ share }) => share >= WORTH_SAYING)
    .map(({ state, ns, share }, index) => {
      const whose = index > 0 ? '' : ` of ${threads.length > 1 ? 'their' : 'its'} time`;
      const cause = state === 'waiting' ? mainWait(totals, ns) : '';
      return `${percent(share)}${whose} ${DOING[state]}${cause}`;
    });
  const list = new Intl.ListFormat('en-GB').format(parts);
  return `In ${formatTime(recordedNs)}, ${formatThreads(threads.length)} spent ${list}.`;
}

/** The ways in which this timeline is incomplete or distorted. */
export function cautionsAbout(timeline: Timeline): string[] {
  const { dropped, tooDeep, recordedNs, loopNs, slowdown, tickNs, point, cores } = timeline;
  const marks = timeline.threads.flatMap(({ spans }) =>
    spans.filter(({ kind }) => kind === 'work' || kind === 'hold'),
  );
  const brief = marks.filter((span) => lengthOf(span) < 2 * tickNs);
  return [
    dropped > 0 &&
      `${counted(dropped)} marks were dropped, so this is only the first ` +
        `${formatTime(recordedNs)} of ${formatTime(loopNs)}. A timeline has room for ` +
        `${counted(LIMITS.timelineSpans)} marks and ${LIMITS.timelineThreads} threads.`,
    tooDeep > 0 &&
      `${counted(tooDeep)} marks were dropped because their thread already had ` +
        `${LIMITS.timelineDepth} open.`,
    slowdown >= NOTABLE_SLOWDOWN &&
      `This call took ${formatRatio(slowdown)} as long as one that was not recorded. Each mark ` +
        'reads the clock, which distorts very short zones and holds.',
    brief.length > marks.length / 2 &&
      `Most zones and holds are too short for this clock, which ticks every ${formatTime(tickNs)}. ` +
        'A single bar means little.',
    point.threads > cores &&
      `${formatThreads(point.threads)} shared ${cores} ${cores > 1 ? 'cores' : 'core'}. A thread ` +
        'that is waiting for a core is shown as whatever it was doing when it lost its own.',
  ].filter((caution) => caution !== false);
}

function table([first = '', ...others]: string[], rows: string[][]): Table {
  const figures = others.map((title) => ({ title, numeric: true }));
  return { columns: [{ title: first, numeric: false }, ...figures], rows };
}

/** The tables of totals by thread, by lock and by zone, leaving out any that is empty. */
export function totalsTables({ recordedNs }: Timeline, totals: Totals): Table[] {
  const withShare = (ns: number): string =>
    ns > 0 ? `${formatTime(ns)} (${percent(ns / recordedNs)})` : '0';
  const threads = totals.threads.map((one) => [
    one.name,
    ...COLUMNS.map((state) => withShare(one[`${state}_ns`])),
  ]);
  const locks = totals.locks.map((one) => [
    one.locks > 1 ? `${one.name} (${counted(one.locks)} locks)` : one.name,
    counted(one.taken),
    withShare(one.held_ns),
    formatTime(one.waited_ns),
    formatTime(one.longest_wait_ns),
  ]);
  const zones = totals.zones.map((one) => [
    one.waiting ? `${one.name} (waiting)` : one.name,
    counted(one.count),
    formatTime(one.total_ns),
    formatTime(one.longest_ns),
  ]);
  return [
    table(['Thread', 'Working', 'Holding', 'Waiting', 'Unmarked'], threads),
    table(['Lock', 'Taken', 'Held', 'Waited for', 'Longest wait'], locks.slice(0, ROWS_SHOWN)),
    table(['Zone', 'Entered', 'Total', 'Longest'], zones.slice(0, ROWS_SHOWN)),
  ].filter(({ rows }) => rows.length > 0);
}

export function spanTitle({ kind, name }: Span): string {
  return { work: name, wait: name, 'lock-wait': `wait for ${name}`, hold: `hold ${name}` }[kind];
}

function spanPhrase({ kind, name }: Span): string {
  const verbs = { work: 'works in', wait: 'waits in', 'lock-wait': 'waits for', hold: 'holds' };
  return `${verbs[kind]} “${name}”`;
}

/** Describes a stretch's whole span, the spans around it, and which threads kept it waiting. */
export function describeStretch(stretch: Stretch, thread: Thread, all: Thread[]): string {
  const { span } = stretch;
  const meets = (other: Span): boolean => other.start < stretch.end && other.end > stretch.start;
  const around = thread.spans.filter((other) => other !== span && meets(other)).slice(-3);
  const holdsIt = (other: Span): boolean =>
    other.kind === 'hold' && other.lock === span.lock && meets(other);
  const holders = span.kind === 'lock-wait' ? all.filter(({ spans }) => spans.some(holdsIt)) : [];
  const list = new Intl.ListFormat('en-GB');
  const when = `for ${formatTime(lengthOf(span))}, from ${formatTime(span.start)}`;
  return [
    `${thread.name} ${spanPhrase(span)} ${when}.`,
    lengthOf(stretch) < lengthOf(span) && `This bar is ${formatTime(lengthOf(stretch))} of that.`,
    around.length > 0 && `Meanwhile it ${list.format(new Set(around.map(spanPhrase)))}.`,
    holders.length > 0 && `Held by ${list.format(holders.slice(0, 4).map(({ name }) => name))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
