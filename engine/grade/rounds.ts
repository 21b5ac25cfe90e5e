// Times the starter, the submission and the reference on the same fresh inputs, in turns.
import type { Exchanged, Frame } from '../harness/frames.ts';
import { sum } from '../measure/statistics.ts';
import type { Measure } from './challenge.ts';
import { type Case, type Examiner, freshSeed, type Judged } from './examiner.ts';
import { claimedNs, PROBLEM_FIELD, readFields, sameFields } from './fields.ts';
import type { Role, TestResult } from './grade.ts';
import { type GradingProgram, ProgramError } from './grading-program.ts';
import { failedTest, isGradersFault } from './tests.ts';

/** Over six rounds, each solution comes first, and follows each other one, equally often. */
const ORDERS: Role[][] = [
  ['starter', 'submission', 'reference'],
  ['reference', 'submission', 'starter'],
  ['submission', 'reference', 'starter'],
  ['starter', 'reference', 'submission'],
  ['reference', 'starter', 'submission'],
  ['submission', 'starter', 'reference'],
];

/** One solution's times and counts for one round's cases. */
export interface RoundResult {
  times: number[];
  counts: Map<string, number>;
}

export type Round = Partial<Record<Role, RoundResult>>;

/** The submission gave a wrong answer, or none, to a timed input. */
export class WorkloadFailed extends Error {
  readonly test: TestResult;

  constructor(test: TestResult) {
    super(test.message);
    this.test = test;
  }
}

export function figureOf(measure: Measure, { times, counts }: RoundResult): number {
  if (measure.of === 'time') return sum(times);
  if (measure.of === 'worst-case') return Math.max(...times);
  const count = counts.get(measure.name) ?? Number.NaN;
  if (count >= 0 && Number.isFinite(count)) return count;
  const message = `It gives no count called ${measure.name}, or a negative one.`;
  throw new ProgramError('examiner', { kind: 'input', message });
}

export interface RoundOptions {
  /** Only a native practice run may trust a program's own clock. */
  trustClocks?: boolean;
  needsCounts: boolean;
}

export class Rounds {
  readonly seeds: bigint[] = [];
  readonly #examiner: Examiner;
  readonly #solutions: Record<Role, GradingProgram>;
  readonly #options: RoundOptions;

  constructor(examiner: Examiner, solutions: Record<Role, GradingProgram>, options: RoundOptions) {
    this.#examiner = examiner;
    this.#solutions = solutions;
    this.#options = options;
  }

  /** Runs one round on fresh random inputs, and checks every output. */
  async run(who: readonly Role[]): Promise<Round> {
    const order = ORDERS[this.seeds.length % ORDERS.length]?.filter((name) => who.includes(name));
    const seed = freshSeed();
    this.seeds.push(seed);
    const cases = await this.#examiner.makeCases('workload', seed);
    const round: Round = {};
    for (const one of cases) {
      const input = await this.#examiner.input(one);
      const answers = new Map<Role, Exchanged>();
      // All are timed before any is judged, so that the three are as close in time as can be.
      for (const name of order ?? []) answers.set(name, await this.#call(name, one, input));

      const verdicts = this.#agreed(answers);
      // If the reference is wrong too, then the fault is the challenge's.
      for (const name of ['reference', 'starter', 'submission'] as const) {
        const { frame, ns } = answers.get(name) ?? {};
        if (!frame || ns === undefined) continue;
        const result: RoundResult = round[name] ?? { times: [], counts: new Map() };
        round[name] = result;
        result.times.push(this.#options.trustClocks ? claimedNs(frame) : ns);
        const judged =
          verdicts.find((earlier) => sameFields(earlier.frame, frame))?.judged ??
          (await this.#examiner.judge(one, frame));
        if (judged.wrong) throw this.#blame(name, one, input, judged.wrong);
        if (verdicts.length === 0) verdicts.push({ frame, judged });
        for (const [what, count] of judged.counts) {
          result.counts.set(what, (result.counts.get(what) ?? 0) + count);
        }
      }
    }
    return round;
  }

  /**
   * An answer on which the starter and the reference agree is taken as right, and is not judged.
   */
  #agreed(answers: Map<Role, Exchanged>): { frame: Frame; judged: Judged }[] {
    const [starter, reference] = [answers.get('starter')?.frame, answers.get('reference')?.frame];
    if (!starter || !reference || this.#options.needsCounts) return [];
    const isSound = !readFields(reference).some(({ name }) => name === PROBLEM_FIELD);
    const judged = { counts: new Map() };
    return isSound && sameFields(starter, reference) ? [{ frame: reference, judged }] : [];
  }

  async #call(name: Role, one: Case, input: Frame): Promise<Exchanged> {
    const program = this.#solutions[name];
    program.takeOutput();
    try {
      return await program.call(input);
    } catch (error) {
      const isTheirs = error instanceof ProgramError && !isGradersFault(error.failure);
      if (name !== 'submission' || !isTheirs) throw error;
      throw new WorkloadFailed(
        failedTest(one, input, program, { message: error.message, error: error.failure }),
      );
    }
  }

  #blame(name: Role, one: Case, input: Frame, wrong: NonNullable<Judged['wrong']>): Error {
    if (name === 'submission') {
      return new WorkloadFailed(failedTest(one, input, this.#solutions[name], wrong));
    }
    const message = `It gave a wrong answer to the workload's “${one.name}”.`;
    return new ProgramError(name, { kind: 'crash', message });
  }
}
