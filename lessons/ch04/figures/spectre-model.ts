// A model of what an observer of the cache would see. It times nothing, and reads no memory.

export const SHELVES = 16;
export const MISS_NS = 100;
const HIT_NS = 10;
/** How often the guessed path gets as far as its second read, when nothing stops it. */
const REACHES_SHELF = 0.6;
/** How often something else on the machine has happened to leave a shelf in the cache. */
const STRAY_HIT = 0.15;
const JITTER_NS = 30;
const COARSE_JITTER_NS = 1500;
/** How far below the others' median a shelf must be to stand out, as a share of that median. */
const CLEAR_DIP = 0.3;

export interface Conditions {
  secret: number;
  rounds: number;
  trained: boolean;
  slowCheck: boolean;
  emptied: boolean;
  fineTimer: boolean;
}

/** Park and Miller's generator, which gives every page view the same numbers from 0 to 1. */
function generator(): () => number {
  let state = 20_180_103;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The average time to read each shelf afterwards. */
export function shelfTimes(conditions: Conditions): number[] {
  const { secret, rounds, trained, slowCheck, emptied, fineTimer } = conditions;
  const random = generator();
  const totals = Array.from({ length: SHELVES }, () => 0);
  for (let round = 0; round < rounds; round++) {
    const reached = random() < REACHES_SHELF && trained && slowCheck;
    for (const [shelf, total] of totals.entries()) {
      const cached = random() < STRAY_HIT || !emptied || (reached && shelf === secret);
      const error = (random() - 0.5) * (fineTimer ? JITTER_NS : COARSE_JITTER_NS);
      totals[shelf] = total + (cached ? HIT_NS : MISS_NS) + error;
    }
  }
  return totals.map((total) => Math.max(total / rounds, 0));
}

/** The shelves that are clearly quicker than most. */
export function suspects(times: number[]): number[] {
  const median = times.toSorted((a, b) => a - b)[SHELVES / 2] ?? 0;
  const limit = median - CLEAR_DIP * Math.max(median, MISS_NS);
  return [...times.keys()].filter((shelf) => (times[shelf] ?? 0) < limit);
}
