// Decides how many timed rounds to run, and with which solutions.
import { MIN_VALUES, median, sum } from '../measure/statistics.ts';
import type { Measure } from './challenge.ts';
import { type Measured, ROLES, type Role } from './grade.ts';
import type { GradingProgram } from './grading-program.ts';
import { figureOf, type Round, type Rounds } from './rounds.ts';
import { overallScore, scoreMeasure } from './score.ts';

/** An engine swaps in optimised code between calls, and a pool starts its threads in the first. */
const WARM_ROUNDS = 2;
const MIN_ROUNDS = 12;
const MAX_ROUNDS = 200;
/** Counted from the start of the build. It leaves time to recheck the cores within ten seconds. */
const BUDGET_MS = 6500;
/** However slow the build was, this much is left for the tests and the rounds. */
const MIN_BUDGET_MS = 4000;
/** A score whose interval is within this many points needs no more rounds. */
const SETTLED_POINTS = 2;
/** A solution this much slower than the starter is not going to earn anything. */
const HOPELESS_SLOWDOWN = 4;
/** If the starter or the reference slows by this factor, the submission may be the cause. */
const DISTURBED_SLOWDOWN = 1.25;
const TRUSTED = ['starter', 'reference'] as const;

export interface TimingOptions {
  now?: () => number;
  /** How long the solution took to build, which comes out of the time for the rounds. */
  buildMs?: number;
  /** The next round waits for this callback. */
  onProgress?(done: number): void | Promise<void>;
}

const totalNs = (round: Round, name: Role): number =>
  round[name] ? sum(round[name].times) : Number.NaN;

function scoreAll(measures: Measure[], rounds: Round[]): Measured[] {
  return measures.map((measure) => {
    const figures = (name: Role): number[] =>
      rounds.flatMap((round) => (round[name] ? [figureOf(measure, round[name])] : []));
    const [starter = [], submission = [], reference = []] = ROLES.map(figures);
    return scoreMeasure(measure, { starter, submission, reference });
  });
}

/**
 * A browser cannot stop a worker for a while, so a thread that the submission leaves spinning could
 * slow the starter and the reference. They are therefore timed first, before the submission has
 * ever started.
 */
export async function timeBaseline(rounds: Rounds, reference: GradingProgram): Promise<Round[]> {
  await rounds.run(TRUSTED);
  if (reference.canPause) return [];
  const baseline: Round[] = [];
  while (baseline.length < WARM_ROUNDS + 4) baseline.push(await rounds.run(TRUSTED));
  return baseline.slice(WARM_ROUNDS - 1);
}

/**
 * Scales the starter's and the reference's times back to their baseline, if they have since grown.
 */
function undisturbed(timed: Round[], baseline: Round[]): { timed: Round[]; wasDisturbed: boolean } {
  let scaled = timed;
  for (const name of baseline.length > 0 ? TRUSTED : []) {
    const typical = (rounds: Round[]): number => median(rounds.map((one) => totalNs(one, name)));
    const growth = typical(timed) / typical(baseline);
    if (growth < DISTURBED_SLOWDOWN) continue;
    scaled = scaled.map((round) => {
      const times = round[name]?.times.map((ns) => ns / growth);
      return { ...round, [name]: { ...round[name], times } };
    });
  }
  return { timed: scaled, wasDisturbed: scaled !== timed };
}

export async function timeRounds(
  rounds: Rounds,
  measures: Measure[],
  baseline: Round[],
  { now, started, buildMs = 0, onProgress }: TimingOptions & { now: () => number; started: number },
): Promise<{ measured: Measured[]; wasDisturbed: boolean }> {
  const isTimed = measures.some(({ of }) => of !== 'count');
  for (let warmed = 0; isTimed && warmed < WARM_ROUNDS; warmed++) await rounds.run(ROLES);

  const budgetMs = Math.max(BUDGET_MS - buildMs, MIN_BUDGET_MS);
  const timed: Round[] = [];
  const isEnough = (): boolean => {
    const isSlow = (round: Round): boolean =>
      totalNs(round, 'submission') > HOPELESS_SLOWDOWN * totalNs(round, 'starter');
    const isLate = now() - started > budgetMs;
    if (isLate && timed.length >= 2 && timed.every(isSlow)) return true;
    if (timed.length < (isTimed && !isLate ? MIN_ROUNDS : MIN_VALUES)) return false;
    const { low, high } = overallScore(measures, scoreAll(measures, timed));
    return isLate || high - low <= SETTLED_POINTS || timed.length >= MAX_ROUNDS;
  };
  while (!isEnough()) {
    timed.push(await rounds.run(ROLES));
    await onProgress?.(Math.min((now() - started) / budgetMs, 1));
  }
  const { wasDisturbed, ...fair } = undisturbed(timed, baseline);
  return { measured: scoreAll(measures, fair.timed), wasDisturbed };
}
