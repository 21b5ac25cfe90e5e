// Times the starter, the submission and the reference on the same fresh inputs, in turns.
import type { Exchanged, Frame } from '../harness/frames.ts';
import type { Measure } from './challenge.ts';
import { type Case, type Examiner, freshSeed, type Judged } from './examiner.ts';
import { claimedNs, PROBLEM_FIELD, readFields, sameFields } from './fields.ts';
import type { PartyName, TestResult } from './grade.ts';
import { type Party, PartyError } from './party.ts';
import { failedTest, isGradersFault } from './tests.ts';

/** Each party comes first, and follows each other one, equally often. */
const ORDERS: PartyName[][] = [
  ['starter', 'submission', 'reference'],
  ['reference', 'submission', 'starter'],
  ['submission', 'reference', 'starter'],
  ['starter', 'reference', 'submission'],
  ['reference', 'starter', 'submission'],
  ['submission', 'starter', 'reference'],
];

/** What one party did with one round's cases. */
export interface Turn {
  times: number[];
  counts: Map<string, number>;
}

export type Round = Partial<Record<PartyName, Turn>>;

/** The submission gave a wrong answer, or none, to a timed input. */
export class WorkloadFailed extends Error {
  readonly test: TestResult;

  constructor(test: TestResult) {
    super(test.message);
    this.test = test;
  }
}

export function figureOf(measure: Measure, { times, counts }: Turn): number {
  if (measure.of === 'time') return times.reduce((sum, ns) => sum + ns, 0);
  if (measure.of === 'worst-case') return Math.max(...times);
  const count = counts.get(measure.name) ?? Number.NaN;
  if (count >= 0 && Number.isFinite(count)) return count;
  const message = `It gives no count called ${measure.name}, or a negative one.`;
  throw new PartyError('examiner', { kind: 'input', message });
}

export interface RoundOptions {
  /** Only a native practice run may take a program's word for its time. */
  trustClocks?: boolean;
  needsCounts: boolean;
}

export class Rounds {
  readonly seeds: bigint[] = [];
  readonly #examiner: Examiner;
  readonly #parties: Record<PartyName, Party>;
  readonly #options: RoundOptions;

  constructor(examiner: Examiner, parties: Record<PartyName, Party>, options: RoundOptions) {
    this.#examiner = examiner;
    this.#parties = parties;
    this.#options = options;
  }

  /** One round on inputs that nobody has seen. Every output is checked. */
  async play(who: readonly PartyName[]): Promise<Round> {
    const order = ORDERS[this.seeds.length % ORDERS.length]?.filter((name) => who.includes(name));
    const seed = freshSeed();
    this.seeds.push(seed);
    const cases = await this.#examiner.makeCases('workload', seed);
    const round: Round = {};
    for (const one of cases) {
      const input = await this.#examiner.input(one);
      const answers = new Map<PartyName, Exchanged>();
      // All are timed before any is judged, so that the three are as close in time as can be.
      for (const name of order ?? []) answers.set(name, await this.#call(name, one, input));

      const verdicts = this.#agreed(answers);
      // If the reference is wrong too, then the fault is the challenge's.
      for (const name of ['reference', 'starter', 'submission'] as const) {
        const { frame, ns } = answers.get(name) ?? {};
        if (!frame || ns === undefined) continue;
        const turn: Turn = round[name] ?? { times: [], counts: new Map() };
        round[name] = turn;
        turn.times.push(this.#options.trustClocks ? claimedNs(frame) : ns);
        const judged =
          verdicts.find((earlier) => sameFields(earlier.frame, frame))?.judged ??
          (await this.#examiner.judge(one, frame));
        if (judged.wrong) throw this.#blame(name, one, input, judged.wrong);
        if (verdicts.length === 0) verdicts.push({ frame, judged });
        for (const [what, count] of judged.counts) {
          turn.counts.set(what, (turn.counts.get(what) ?? 0) + count);
        }
      }
    }
    return round;
  }

  /** What the starter and the reference both answer is right, which spares the judge its work. */
  #agreed(answers: Map<PartyName, Exchanged>): { frame: Frame; judged: Judged }[] {
    const [starter, reference] = [answers.get('starter')?.frame, answers.get('reference')?.frame];
    if (!starter || !reference || this.#options.needsCounts) return [];
    const isSound = !readFields(reference).some(({ name }) => name === PROBLEM_FIELD);
    const judged = { counts: new Map() };
    return isSound && sameFields(starter, reference) ? [{ frame: reference, judged }] : [];
  }

  async #call(name: PartyName, one: Case, input: Frame): Promise<Exchanged> {
    const party = this.#parties[name];
    party.takeOutput();
    try {
      return await party.call(input);
    } catch (error) {
      const isTheirs = error instanceof PartyError && !isGradersFault(error.failure);
      if (name !== 'submission' || !isTheirs) throw error;
      throw new WorkloadFailed(
        failedTest(one, input, party, { message: error.message, error: error.failure }),
      );
    }
  }

  #blame(name: PartyName, one: Case, input: Frame, wrong: NonNullable<Judged['wrong']>): Error {
    if (name === 'submission') {
      return new WorkloadFailed(failedTest(one, input, this.#parties[name], wrong));
    }
    const message = `It gave a wrong answer to the workload's “${one.name}”.`;
    return new PartyError(name, { kind: 'crash', message });
  }
}
