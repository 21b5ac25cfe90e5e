import { compareRows, sameArguments } from '../measure/compare.ts';
import {
  type Comparison,
  ENOUGH_PARALLELISM,
  type MeasuredRow,
  measuredRows,
  type Results,
  type Rules,
} from '../measure/results.ts';
import type { Estimate } from '../measure/statistics.ts';
import type { Processor } from '../native/computer.ts';
import { formatRatio } from '../report/format.ts';
import type { Bounds, Claim, Manifest, Selector } from './lab.ts';

export type ClaimStatus = 'holds' | 'fails' | 'untestable';

/** Where a run took place, as far as a claim may depend on that. */
export interface Venue {
  /** Node counts as Chromium, whose engine it has. */
  runner: 'native' | 'chromium' | 'firefox' | 'safari';
  processor?: Processor;
}

export interface Judgement {
  claim: Claim;
  status: ClaimStatus;
  /** What the lesson says of this venue, and the bounds that go with that. */
  says: string;
  bounds?: Bounds;
  speedup?: Estimate;
  /** Why it cannot be tested here. */
  reason?: string;
}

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
  if (!baseline || !variant) return undefined;
  // Results that were read from a file have lost their rounds, and keep only these.
  const kept = results.comparisons.find(
    (one) =>
      one.baseline.index === baseline.point.index && one.variant.index === variant.point.index,
  );
  return kept ?? compareRows(baseline, variant, rules);
}

export function hasCoresFor(claim: Claim, { machine }: Results): boolean {
  return (machine.parallelism?.achieved ?? 1) >= ENOUGH_PARALLELISM * claim.cores;
}

function expectation(
  claim: Claim,
  { runner, processor }: Venue,
): Pick<Judgement, 'says' | 'bounds'> {
  const exception = claim.except.find(
    (one) =>
      (!one.on || one.on === runner || (one.on === 'wasm' && runner !== 'native')) &&
      (!one.processor || one.processor === processor),
  );
  const { says, speedup } = exception ?? claim;
  return { says, bounds: speedup };
}

export function isWithin(value: number, { atLeast = 0, atMost = Infinity }: Bounds): boolean {
  return value >= atLeast && value <= atMost;
}

export function judgeClaim(claim: Claim, results: Results, rules: Rules, venue: Venue): Judgement {
  const { says, bounds } = expectation(claim, venue);
  const comparison = compareClaim(claim, results, rules);
  const known = { claim, says, bounds, speedup: comparison?.speedup };
  const untestable = (reason: string): Judgement => ({ ...known, status: 'untestable', reason });
  if (!bounds) return untestable('The lesson promises nothing here.');
  if (!hasCoresFor(claim, results)) {
    const free = (results.machine.parallelism?.achieved ?? 1).toFixed(1);
    return untestable(`It needs ${claim.cores} free cores, and this run had ${free}.`);
  }
  if (!comparison) return untestable('One of its two points was not measured.');
  const holds = isWithin(comparison.speedup.value, bounds) && comparison.answer !== 'differs';
  return { ...known, status: holds ? 'holds' : 'fails' };
}

export function judgeClaims(manifest: Manifest, results: Results, venue: Venue): Judgement[] {
  return manifest.claims.map((claim) => judgeClaim(claim, results, manifest, venue));
}

export function describeBounds({ atLeast, atMost }: Bounds): string {
  if (atMost === undefined) return `${atLeast}x or more`;
  return atLeast === undefined ? `${atMost}x or less` : `${atLeast}x to ${atMost}x`;
}

/** The figure behind a judgement, such as "2.9x, against 2x or more". */
export function describeEvidence({ speedup, bounds, reason }: Judgement): string {
  if (reason || !speedup || !bounds) return reason ?? '';
  return `Measured ${formatRatio(speedup.value)}; expected ${describeBounds(bounds)}.`;
}
