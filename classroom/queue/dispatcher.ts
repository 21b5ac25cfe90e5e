// Gives each idle grader its next piece of work. Who is doing what is kept only in memory: after a
// crash every job is simply still in the table, and is handed out again.
import { messageOf } from '../../engine/errors.ts';
import {
  type Machine,
  type Outcome,
  type Pool,
  PROTOCOL,
  SANITIZERS,
  type Station,
} from '../../grader/worker/protocol.ts';
import type { Database } from '../store/database.ts';
import type { Assignment } from '../store/rows.ts';
import { assignmentById } from '../work/assignments.ts';
import { storedChallenge } from '../work/challenges.ts';
import { submissionById } from '../work/submissions.ts';
import { Conduct } from './conduct.ts';
import { type NextJob, nextJob, noteServed, queueLength } from './jobs.ts';
import { settleByTwin, storeGrade, storeLoss } from './results.ts';
import { runTrial, storeTrial, untried } from './trials.ts';

const TICK_MS = 500;
/** How long to wait when the database cannot be written, as when the disk is full. */
const TROUBLE_MS = 15_000;
const TRIAL_TRIES = 3;

export class Dispatcher {
  readonly #db: Database;
  readonly #pool: Pool;
  /** A station that is on a trial has no job. */
  readonly #busy = new Map<Station, NextJob | undefined>();
  readonly #conducts = new WeakMap<Station, Conduct>();
  readonly #timer: NodeJS.Timeout;
  #pausedUntil = 0;
  #isClosed = false;

  constructor(db: Database, pool: Pool) {
    this.#db = db;
    this.#pool = pool;
    this.#timer = setInterval(() => this.wake(), TICK_MS).unref();
  }

  /** The graders that are up. Asking starts the server's own, if it is not. */
  machines(): Machine[] {
    this.#pool.demand();
    return this.#pool.stations().map(({ machine }) => machine);
  }

  isGrading(submissionId: string): boolean {
    return [...this.#busy.values()].some((job) => job?.submission_id === submissionId);
  }

  wake(): void {
    if (this.#isClosed || Date.now() < this.#pausedUntil) return;
    try {
      const stations = this.#pool.stations();
      const hasWork = (): boolean => queueLength(this.#db) > 0 || untried(this.#db).length > 0;
      if (stations.length === 0 && hasWork()) this.#pool.demand();
      for (const station of stations) if (!this.#busy.has(station)) this.#employ(station);
    } catch (error) {
      this.#pause(error);
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    return this.#pool.close();
  }

  #conductOf(station: Station): Conduct {
    const conduct = this.#conducts.get(station) ?? new Conduct();
    this.#conducts.set(station, conduct);
    return conduct;
  }

  #employ(station: Station): void {
    if (this.#conductOf(station).isResting) return;
    const [assignment] = untried(this.#db, station.machine);
    const job = assignment ? undefined : this.#take(station);
    const work = assignment ? this.#try(station, assignment) : job && this.#grade(station, job);
    if (!work) return;
    this.#busy.set(station, job);
    void work
      .catch((error: unknown) => this.#pause(error))
      .finally(() => {
        this.#busy.delete(station);
        this.wake();
      });
  }

  #take(station: Station): NextJob | undefined {
    const running = [...this.#busy.values()].flatMap((job) => job?.code_hash ?? []);
    const job = nextJob(this.#db, station.machine, running, this.#conductOf(station).declined);
    if (!job) return undefined;
    noteServed(this.#db, job);
    if (!settleByTwin(this.#db, job.ticket)) return job;
    // There may be hundreds of twins, and requests must not wait for them all.
    setImmediate(() => this.wake());
    return undefined;
  }

  #send(station: Station, assignment: Assignment, source: string): Promise<Outcome> {
    const challenge = storedChallenge(this.#db, assignment.challenge_hash).packed;
    const stages = assignment.needs_sanitizers ? [SANITIZERS] : [];
    return station.run({ version: PROTOCOL, challenge, stages, source });
  }

  async #grade(station: Station, { ticket, assignment_id, submission_id }: NextJob): Promise<void> {
    const assignment = assignmentById(this.#db, assignment_id);
    const submission = submissionById(this.#db, submission_id);
    if (!assignment || !submission) return;
    const outcome = await this.#send(station, assignment, submission.source).catch(() => undefined);
    if (this.#isClosed) return;
    const conduct = this.#conductOf(station);
    if (outcome && 'declined' in outcome) return conduct.noteDecline(assignment_id);
    const { grade } = outcome ?? {};
    conduct.noteResult(!grade || (grade.status === 'inconclusive' && grade.tests.length === 0));
    if (grade) storeGrade(this.#db, ticket, grade, station.machine);
    else storeLoss(this.#db, ticket, station.machine);
  }

  /** One noisy moment does not make a grader unfit. One that has gone gets no verdict. */
  async #try(station: Station, assignment: Assignment): Promise<void> {
    const { challenge } = storedChallenge(this.#db, assignment.challenge_hash);
    const grade = (source: string): Promise<Outcome> => this.#send(station, assignment, source);
    for (let tries = 1; tries <= TRIAL_TRIES; tries++) {
      const verdict = await runTrial(challenge, grade).catch(() => undefined);
      if (this.#isClosed || (!verdict && !this.#pool.stations().includes(station))) return;
      if (verdict?.isFit || tries === TRIAL_TRIES) {
        const lost = { isFit: false, message: 'The grader stopped before it had an answer.' };
        return storeTrial(this.#db, assignment, station.machine, verdict ?? lost);
      }
    }
  }

  #pause(error: unknown): void {
    if (this.#isClosed) return;
    console.error(`Grading waits, because of this: ${messageOf(error)}`);
    this.#pausedUntil = Date.now() + TROUBLE_MS;
  }
}
