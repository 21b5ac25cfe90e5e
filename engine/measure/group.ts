import type { Point, Skipped } from '../harness/protocol.ts';
import type { Sampler } from '../harness/session.ts';
import { compareGroup } from './compare.ts';
import { CHECK_COUNTER, rawCounter } from './counters.ts';
import type { Comparison, Row, Rules, SkippedRow } from './results.ts';
import { Series } from './series.ts';
import { MIN_VALUES } from './statistics.ts';
import { warmUp } from './warm-up.ts';

const USUAL_ROUNDS = 21;
/**
 * An inconclusive comparison is extended once. More extensions would raise the false-positive rate.
 */
const MAX_ROUNDS = 41;
/** Slow groups get fewer rounds, down to the fewest that give an interval. */
const GROUP_BUDGET_NS = 3e9;
/**
 * The iterations of a checksum call. Every variant gets the same, so that their answers compare.
 */
export const CHECK_ITERATIONS = 3;

export interface GroupResults {
  rows: Row[];
  comparisons: Comparison[];
  /** The wall time that the group's rounds took. */
  spentNs: number;
}

export interface GroupContext {
  sampler: Sampler;
  rules: Rules;
  tickNs: number;
  /** Variants that have run before. `measureGroup` adds to the set. */
  warmVariants: Set<string>;
  /** Called between rounds. The next round waits for it. */
  afterRound?(done: number, roundNs: number, results: () => GroupResults): Promise<void>;
}

/**
 * Warms and checks a group's points, then times them in interleaved rounds. If a point costs the
 * process, the others start again, since a new process's first samples are not like the old one's.
 */
export async function measureGroup(
  points: Point[],
  group: number,
  context: GroupContext,
  skipped: SkippedRow[] = [],
): Promise<GroupResults> {
  let isCold = false;
  let series: Series[] = [];
  let passNs = 0;
  let spentNs = 0;

  const skip = (point: Point, { reason, message, relaunched }: Skipped): void => {
    if (relaunched) {
      isCold = true;
      context.warmVariants.clear();
    }
    skipped.push({ status: 'skipped', point, reason, message });
    series = series.filter((other) => other.point !== point);
  };
  const results = (): GroupResults => {
    const rows = series.map((one) => one.toRow(group));
    return { rows: [...rows, ...skipped], comparisons: compareGroup(rows, context.rules), spentNs };
  };

  async function prepareAll(wanted: Point[]): Promise<void> {
    [series, passNs] = [[], 0];
    for (const point of wanted) {
      const prepared = await prepare(point, context);
      if ('series' in prepared) {
        series.push(prepared.series);
        passNs += prepared.sampleNs;
      } else {
        skip(point, prepared);
      }
    }
  }
  await prepareAll(points);

  // A round is A B B A, so a steady drift affects all alike. Slow groups split it over two rounds.
  const passes = 2 * passNs * MIN_VALUES <= GROUP_BUDGET_NS ? 2 : 1;
  const affordable = Math.floor(GROUP_BUDGET_NS / (passes * passNs));
  const roundsUpTo = (most: number): number => Math.max(MIN_VALUES, Math.min(affordable, most));

  async function runRounds(from: number, to: number): Promise<void> {
    for (let round = from; round < to && series.length > 0 && !isCold; round++) {
      let roundNs = 0;
      for (let pass = round * passes; pass < (round + 1) * passes; pass++) {
        for (const one of pass % 2 === 0 ? series : series.toReversed()) {
          const sample = await context.sampler.sample(one.point, one.iterations);
          if (sample.type === 'skipped') {
            skip(one.point, sample);
          } else {
            one.add(round, sample);
            roundNs += sample.elapsedNs;
          }
        }
      }
      spentNs += roundNs;
      if (isCold) return;
      await context.afterRound?.((round + 1) / to, roundNs, results);
    }
  }

  const usual = roundsUpTo(USUAL_ROUNDS);
  await runRounds(0, usual);
  if (!isCold && usual === USUAL_ROUNDS && series.some((one) => one.wasTimedTooSoon)) {
    await prepareAll(series.map(({ point }) => point));
    await runRounds(0, usual);
  }
  if (!isCold && results().comparisons.some(({ verdict }) => verdict === 'inconclusive')) {
    await runRounds(usual, roundsUpTo(MAX_ROUNDS));
  }
  if (!isCold) return results();
  const survivors = series.map(({ point }) => point);
  return measureGroup(survivors, group, context, skipped);
}

async function prepare(
  point: Point,
  { sampler, tickNs, warmVariants }: GroupContext,
): Promise<{ series: Series; sampleNs: number } | Skipped> {
  const isNewCode = !warmVariants.has(point.variant);
  const warmed = await warmUp((n) => sampler.sample(point, n), point, { tickNs, isNewCode });
  if (warmed.type === 'skipped') return warmed;
  warmVariants.add(point.variant);

  let check: number | undefined;
  if (rawCounter(warmed.last, CHECK_COUNTER) !== undefined) {
    const checked = await sampler.sample(point, point.fixedIterations || CHECK_ITERATIONS);
    if (checked.type === 'skipped') return checked;
    check = rawCounter(checked, CHECK_COUNTER);
  }
  const series = new Series(point, warmed.iterations, check, tickNs);
  return { series, sampleNs: warmed.last.elapsedNs };
}
