// One message handed between two threads. A run is the order in which its four accesses take effect.
export const STEPS = ['fill', 'announce', 'look', 'read'] as const;
export type Step = (typeof STEPS)[number];

export interface Orders {
  release: boolean;
  acquire: boolean;
}

export type Outcome = 'unfinished' | 'not-ready' | 'delivered' | 'stale';

export const MESSAGE = 42;

/** The reason why the memory orders forbid this step to come next, if they do. */
export function objection(run: Step[], step: Step, orders: Orders): string | undefined {
  if (step === 'announce' && orders.release && !run.includes('fill')) {
    return 'Not yet: a release store cannot take effect before the write above it.';
  }
  if (step === 'read' && orders.acquire && !run.includes('look')) {
    return 'Not yet: the read below an acquire load cannot take effect before that load.';
  }
  return undefined;
}

const follows = (run: Step[], later: Step, earlier: Step): boolean =>
  run.slice(0, run.indexOf(later)).includes(earlier);

export function outcomeOf(run: Step[]): Outcome {
  if (!run.includes('look')) return 'unfinished';
  if (!follows(run, 'look', 'announce')) return 'not-ready';
  if (!run.includes('read')) return 'unfinished';
  return follows(run, 'read', 'fill') ? 'delivered' : 'stale';
}

/** What the latest step did, in words. */
export function narrate(run: Step[]): string {
  switch (run.at(-1)) {
    case 'fill':
      return `The slot now holds ${MESSAGE}.`;
    case 'announce':
      return run.includes('fill') ? 'The count is now 1.' : 'The count has overtaken the slot.';
    case 'look':
      return `The consumer finds a count of ${run.includes('announce') ? 1 : 0}.`;
    case 'read': {
      const found = `The consumer reads ${run.includes('fill') ? MESSAGE : 0} from the slot`;
      return run.includes('look') ? `${found}.` : `${found}, early, in case it is needed.`;
    }
    default:
      return 'Press the four lines in any order that you like.';
  }
}

/** Every complete run that the memory orders allow. */
export function allRuns(orders: Orders, run: Step[] = []): Step[][] {
  if (run.length === STEPS.length) return [run];
  return STEPS.filter((step) => !run.includes(step) && !objection(run, step, orders)).flatMap(
    (step) => allRuns(orders, [...run, step]),
  );
}
