// Suggests why a claim failed on a learner's machine.
import type { Warning } from '../measure/warnings.ts';
import { isWithin, type Judgement, type Platform } from '../report/claims.ts';

const FROM_WARNINGS: Partial<Record<Warning['kind'], string>> = {
  'slow-engine': 'The browser did not optimise the code. Close the developer tools and reload.',
  'hidden-tab': 'The tab was hidden, so it got less time and slower cores.',
  'busy-cores': 'Some cores were busy with other work, or are slower than the rest.',
  'coarse-timer': "The browser's timer is too coarse to show small differences.",
  noise: 'The timings were noisy. Close other programs, plug in a laptop, and run again.',
};

/** Lists causes, likeliest first: this run's warnings, then the claim's own, then general ones. */
export function likelyCauses(
  { claim, bounds, figure }: Judgement,
  warnings: Warning[],
  { runner }: Platform,
): string[] {
  const isNearMiss =
    bounds && figure && [figure.low, figure.high].some((end) => isWithin(end, bounds));
  const causes = [
    ...warnings.map(({ kind }) => FROM_WARNINGS[kind]),
    isNearMiss && 'It is a near miss: the interval reaches the expected range, so run it again.',
    ...claim.causes,
    claim.causes.length === 0 &&
      claim.cores > 1 &&
      'The threads may have run on two halves of one core, or on cores of different speeds.',
    runner === 'native'
      ? 'Your compiler may have made different code, or your processor may run it differently.'
      : 'Your browser compiles the code again, and it or your processor may treat it differently.',
  ];
  return causes.filter((cause) => typeof cause === 'string');
}
