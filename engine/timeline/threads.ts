// Each thread's spans and, from those, what the thread was doing at each moment.
import type { TimelineMessage } from '../harness/protocol.ts';
import { protocolError } from '../harness/session.ts';
import { LIMITS } from '../limits.ts';

/** In the order of `Activity` in hotloop_timeline.h. */
const KINDS = ['work', 'wait', 'lock-wait', 'hold'] as const;
const NUMBERS_PER_SPAN = 4;

export const STATES = ['working', 'holding', 'waiting'] as const;
export type State = (typeof STATES)[number];

/** In nanoseconds from the start of the timed loop. */
export interface Interval {
  start: number;
  end: number;
}

export interface Span extends Interval {
  kind: (typeof KINDS)[number];
  name: string;
  /** Tells apart the locks that share a name. */
  lock: number;
}

export interface Thread {
  name: string;
  /** In the order in which they began. */
  spans: Span[];
}

/** A time in which a thread's innermost span does not change. */
export interface Stretch extends Interval {
  state: State;
  span: Span;
}

export const lengthOf = ({ start, end }: Interval): number => end - start;
export const isOfLock = ({ kind }: Span): boolean => kind === 'lock-wait' || kind === 'hold';

function readSpans(numbers: number[], { names, recordedNs }: TimelineMessage): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_SPAN) {
    const [mark = 0, lock = 0, start = 0, length] = numbers.slice(at, at + NUMBERS_PER_SPAN);
    const name = names[Math.floor(mark / KINDS.length)];
    const kind = KINDS[mark % KINDS.length];
    if (name === undefined || !kind || length === undefined || start + length > recordedNs) {
      throw protocolError();
    }
    spans.push({ kind, name, lock, start, end: start + length });
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** The benchmark's own threads come first. Threads that share a name are numbered. */
export function readThreads(recording: TimelineMessage): Thread[] {
  const numbers = recording.threads.reduce((sum, { spans }) => sum + spans.length, 0);
  if (numbers > NUMBERS_PER_SPAN * LIMITS.timelineSpans) throw protocolError();
  const place = (threadIndex: number): number =>
    threadIndex < 0 ? Number.MAX_SAFE_INTEGER : threadIndex;
  const threads = recording.threads
    .filter(({ spans }) => spans.length > 0)
    .map(({ name, threadIndex, spans }) => ({
      name: name || (threadIndex < 0 ? 'other thread' : `thread ${threadIndex}`),
      place: place(threadIndex),
      spans: readSpans(spans, recording),
    }))
    .sort((a, b) => a.place - b.place || a.name.localeCompare(b.name, 'en', { numeric: true }));
  const byName = Map.groupBy(threads, ({ name }) => name);
  return threads.map((thread) => {
    const all = byName.get(thread.name) ?? [];
    const name = all.length > 1 ? `${thread.name} ${all.indexOf(thread) + 1}` : thread.name;
    return { name, spans: thread.spans };
  });
}

/** The span that began last decides, except that work under a lock counts as holding it. */
function stateOf(open: Span[], innermost: Span): State {
  if (innermost.kind === 'wait' || innermost.kind === 'lock-wait') return 'waiting';
  return open.some(({ kind }) => kind === 'hold') ? 'holding' : 'working';
}

/** A thread's stretches, in order and never overlapping. In a gap, it was outside every mark. */
export function stretchesOf({ spans }: Thread): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Span[] = [];
  let now = 0;
  const advanceTo = (time: number): void => {
    for (let span = open.at(-1); span && now < time; span = open.at(-1)) {
      const end = Math.min(time, ...open.map((one) => one.end));
      const state = stateOf(open, span);
      const last = stretches.at(-1);
      if (last?.span === span && last.state === state && last.end === now) last.end = end;
      else stretches.push({ start: now, end, state, span });
      open = open.filter((one) => one.end > end);
      now = end;
    }
    now = time;
  };
  for (const span of spans.filter((one) => lengthOf(one) > 0)) {
    advanceTo(span.start);
    if (open.length < LIMITS.timelineDepth) open.push(span);
  }
  advanceTo(Infinity);
  return stretches;
}
