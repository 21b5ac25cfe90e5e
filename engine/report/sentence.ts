import { compareClaim } from '../course/claims.ts';
import type { Claim, Manifest } from '../course/lab.ts';
import type { Point } from '../harness/protocol.ts';
import { sameArguments } from '../measure/compare.ts';
import { type Comparison, DEFAULT_RULES, measuredRows, type Results, type Rules } from '../measure/results.ts';
import { type Estimate, SAME_BAND } from '../measure/statistics.ts';
import { formatArgument, formatRatio, formatThreads, formatTime, type Wording } from './format.ts';
import { workUnit } from './table.ts';

export function describeArguments({ args, argNames }: Point, wording: Wording): string {
  return args
    .map((value, i) => {
      if (i === 0 && wording.argument) {
        return wording.argument.phrase.replace('{}', formatArgument(value, wording));
      }
      return `${argNames[i] || (args.length > 1 ? `argument ${i}` : 'argument')} ${formatArgument(value, {})}`;
    })
    .join(', ');
}

/**
 * The comparison that leads a result. A wrong answer comes before everything, then the lab's own
 * question, then the largest difference that is beyond doubt.
 */
export function leadingComparison(
  results: Results,
  rules: Rules,
  claim?: Claim,
): Comparison | undefined {
  const wrong = results.comparisons.find(({ answer }) => answer === 'differs');
  const asked = claim && compareClaim(claim, results, rules);
  if (wrong) return asked?.answer === 'differs' ? asked : wrong;
  const certainty = ({ speedup, verdict }: Comparison): number =>
    verdict === 'same' ? 1 : Math.max(speedup.low, 1 / speedup.high);
  return asked ?? results.comparisons.toSorted((a, b) => certainty(b) - certainty(a))[0];
}

const range = ({ low, high }: Estimate): string => `${formatRatio(low)} to ${formatRatio(high)}`;

/** For example "With 2 threads, padded is 4.1x faster than packed, 3.8x to 4.4x." */
export function describeComparison(comparison: Comparison, wording: Wording = {}): string {
  const { baseline, variant, speedup, verdict, answer } = comparison;
  const aspects = [
    { same: baseline.variant === variant.variant, of: (point: Point) => point.variant },
    {
      same: sameArguments(baseline, variant),
      of: (point: Point) => describeArguments(point, wording),
    },
    { same: baseline.threads === variant.threads, of: (p: Point) => formatThreads(p.threads) },
  ] as const;
  const name = (point: Point): string =>
    aspects.flatMap(({ same, of }) => (same ? [] : [of(point)])).join(', ') || point.name;
  const shared = [
    aspects[1].same ? aspects[1].of(variant) : '',
    aspects[2].same && variant.threads > 1 ? aspects[2].of(variant) : '',
  ].filter(Boolean);

  const onlyThreads = aspects[0].same && aspects[1].same && !aspects[2].same;
  const owner = onlyThreads && variant.args.length === 0 ? `${variant.variant} on ` : '';
  const plural = onlyThreads && !owner && variant.threads > 1;
  const lead = `${shared.length > 0 ? `With ${shared.join(' and ')}, ` : ''}${owner}${name(variant)}`;
  const is = plural ? 'are' : 'is';
  const other = `${owner ? 'on ' : ''}${name(baseline)}`;

  if (answer === 'differs') {
    const gives = plural ? 'give' : 'gives';
    return `${lead} ${gives} a different answer from ${other}, so the speed does not count.`;
  }
  const inverse = { value: 1 / speedup.value, low: 1 / speedup.high, high: 1 / speedup.low };
  switch (verdict) {
    case 'faster':
      return `${lead} ${is} ${formatRatio(speedup.value)} faster than ${other}, ${range(speedup)}.`;
    case 'slower':
      return `${lead} ${is} ${formatRatio(inverse.value)} slower than ${other}, ${range(inverse)}.`;
    case 'same':
      return `${lead} ${is} as fast as ${other}, to within ${Math.round((SAME_BAND - 1) * 100)}%.`;
    case 'inconclusive':
      return `${lead} ${is} ${range(speedup)} as fast as ${other}: too close to call.`;
  }
}

/** The sentence that leads a result. */
export function describeResults(results: Results, manifest?: Manifest): string {
  const comparison = leadingComparison(results, manifest ?? DEFAULT_RULES, manifest?.claims[0]);
  if (comparison) return describeComparison(comparison, manifest);
  const rows = measuredRows(results.rows);
  const unit = workUnit(rows, manifest ?? {});
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return 'Every benchmark was skipped.';
  const { value, low, high } = unit.time(first);
  const opening = `${first.point.name} takes ${formatTime(value)} per ${unit.name}`;
  return first === last
    ? `${opening}, ${formatTime(low)} to ${formatTime(high)}.`
    : `${opening}, and ${last.point.name} takes ${formatTime(unit.time(last).value)}.`;
}
