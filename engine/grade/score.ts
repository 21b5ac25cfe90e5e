// Turns the three solutions' rounds into a score. The functions are pure, so tests need no clock.
import { type Estimate, estimate, pairedRatio } from '../measure/statistics.ts';
import type { Measure } from './challenge.ts';
import type { Measured, Role } from './grade.ts';

/** Up to this share of the reference's gain is within noise of the starter, and earns nothing. */
const NO_MARKS_SHARE = 0.05;
/**
 * Full marks come a little short of the reference, so that an equally fast solution always gets
 * them.
 */
const FULL_MARKS_SHARE = 0.85;

/** With less gain than this from the reference, noise would decide the score. */
export const MIN_GAIN = { time: 1.5, 'worst-case': 1.5, count: 1.05 };
/** The gain that `hotloop check --gain` requires, which leaves a margin for other machines. */
export const SAFE_GAIN = { time: 2, 'worst-case': 2, count: 1.1 };

/** Each argument is a cost: a time, or another quantity for which less is better. */
export function marksFor(starter: number, submission: number, reference: number): number {
  const [gained, whole] = [Math.log(starter / submission), Math.log(starter / reference)];
  const share = whole > 0 ? gained / whole : Number(gained > 0);
  const marks = (share - NO_MARKS_SHARE) / (FULL_MARKS_SHARE - NO_MARKS_SHARE);
  return 100 * Math.min(Math.max(marks, 0), 1);
}

/** Each round is marked by itself, so whatever slowed a whole round cancels. The median counts. */
export function scoreMeasure(measure: Measure, rounds: Record<Role, number[]>): Measured {
  // A count may be zero, so one is added to every count.
  const cost = (value: number): number => {
    if (measure.of !== 'count') return Math.max(value, 1);
    return measure.better === 'lower' ? value + 1 : 1 / (value + 1);
  };
  const ratio = (above: Role, below: Role): Estimate =>
    pairedRatio(rounds[above].map(cost), rounds[below].map(cost));
  const marks = rounds.submission.map((own, round) =>
    marksFor(cost(rounds.starter[round] ?? 0), cost(own), cost(rounds.reference[round] ?? 0)),
  );
  return {
    of: measure.of,
    name: measure.of === 'count' ? measure.name : measure.of,
    starter: estimate(rounds.starter),
    submission: estimate(rounds.submission),
    reference: estimate(rounds.reference),
    speedup: ratio('starter', 'submission'),
    reference_speedup: ratio('starter', 'reference'),
    score: estimate(marks),
    rounds,
  };
}

export function overallScore(measures: Measure[], measured: Measured[]): Estimate {
  const total = measures.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (end: keyof Estimate): number =>
    measures.reduce((sum, { weight }, i) => sum + weight * (measured[i]?.score[end] ?? 0), 0) /
    total;
  return { value: mean('value'), low: mean('low'), high: mean('high') };
}
