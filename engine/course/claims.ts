import { compareRows, sameArguments } from '../measure/compare.ts';
import {
  type Comparison,
  type MeasuredRow,
  measuredRows,
  type Results,
  type Rules,
} from '../measure/results.ts';
import type { Claim, Selector } from './lab.ts';

export type ClaimStatus = 'holds' | 'fails' | 'untestable';

/** A claim that needs n cores is testable when this share of them really ran in parallel. */
const ENOUGH_PARALLELISM = 0.85;

function select(results: Results, wanted: Selector): MeasuredRow | undefined {
  return measuredRows(results.rows).find(
    ({ point }) =>
      point.variant === wanted.variant &&
      point.threads === wanted.threads &&
      sameArguments(point, wanted),
  );
}

/** Undefined if either point has not been measured, or an edit has removed it. */
export function compareClaim(claim: Claim, results: Results, rules: Rules): Comparison | undefined {
  const baseline = select(results, claim.baseline);
  const variant = select(results, claim.variant);
  return baseline && variant && compareRows(baseline, variant, rules);
}

export function hasCoresFor(claim: Claim, { machine }: Results): boolean {
  return (machine.parallelism?.achieved ?? 1) >= ENOUGH_PARALLELISM * claim.cores;
}

export function judgeClaim(claim: Claim, results: Results, rules: Rules): ClaimStatus {
  const comparison = compareClaim(claim, results, rules);
  if (!comparison || !hasCoresFor(claim, results)) return 'untestable';
  const { atLeast = 0, atMost = Number.POSITIVE_INFINITY } = claim.speedup;
  const { value } = comparison.speedup;
  return value >= atLeast && value <= atMost && comparison.answer !== 'differs' ? 'holds' : 'fails';
}
