// Keeps one row's fault from costing the other rows. A crash, deadlock or time-out loses the whole
// process, so the supervisor records it against the row that was running, and starts the program
// again. Challenges are graded through plain sessions, and never come here.
import { type Diagnostic, type Failure, type FailureKind, HotloopError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Launch } from './program.ts';
import type { Point, Ready, Sample, Skipped } from './protocol.ts';
import { type Exited, type Probe, type Sampler, Session, type SessionOptions } from './session.ts';

/** The failures that a row can cause, and what becomes of it. Passing a limit is no error. */
const ROW_FAULTS: Partial<Record<FailureKind, Skipped['reason']>> = {
  crash: 'error',
  timeout: 'error',
  output: 'error',
  input: 'error',
  memory: 'memory',
  threads: 'threads',
};

export class Supervisor implements Sampler {
  readonly #launch: Launch;
  readonly #options: SessionOptions;
  #session: Session;
  /** What each of main's calls of `RunSpecifiedBenchmarks` has listed. */
  readonly #listed: Ready[] = [];
  readonly #lost = new Map<number, Skipped>();
  readonly #failures: Failure[] = [];
  #isReplaying = false;
  #outputRoom = LIMITS.outputBytes;

  constructor(launch: Launch, options: SessionOptions = {}) {
    this.#launch = launch;
    this.#options = { ...options, onOutput: (text) => this.#print(text, options.onOutput) };
    this.#session = new Session(launch, this.#options);
  }

  /** The first error that cost a row, with every such error among its diagnostics. */
  get failure(): Failure | undefined {
    const [first, second] = this.#failures;
    if (!first || !second) return first;
    const diagnostics = this.#failures.map(
      ({ message, file, line }): Diagnostic => ({ severity: 'error', message, file, line }),
    );
    return { ...first, diagnostics };
  }

  /** Lets the program run until it next lists benchmarks, or exits. */
  async advance(): Promise<Ready | Exited> {
    const reply = await this.#advanceFrom(this.#listed.length);
    if (reply.type === 'ready') this.#listed.push(reply);
    return reply;
  }

  async sample(point: Point, iterations: number): Promise<Sample | Skipped> {
    const known = this.#lost.get(point.index);
    if (known) return known;
    try {
      return await this.#session.sample(point, iterations);
    } catch (error) {
      if (!(error instanceof HotloopError) || this.#options.signal?.aborted) throw error;
      const { failure } = error;
      const reason = ROW_FAULTS[failure.kind];
      if (!reason) throw error;
      const skipped: Skipped = { type: 'skipped', reason, message: failure.message };
      this.#lost.set(point.index, skipped);
      if (reason === 'error') this.#failures.push(namingRow(failure, point));
      if (!(await this.#relaunch())) throw HotloopError.from(namingRow(failure, point));
      return { ...skipped, relaunched: true };
    }
  }

  probe(name: Probe, threads: number, iterations: number): Promise<Sample | Skipped> {
    return this.#session.probe(name, threads, iterations);
  }

  close(): void {
    this.#session.close();
  }

  #advanceFrom(listsSeen: number): Promise<Ready | Exited> {
    return listsSeen === 0 ? this.#session.waitUntilReady() : this.#session.resume();
  }

  /** Brings a new process to where the lost one was. False if it lists other rows on the way. */
  async #relaunch(): Promise<boolean> {
    this.#session.close();
    this.#isReplaying = true;
    this.#session = new Session(this.#launch, this.#options);
    for (const [listsSeen, before] of this.#listed.entries()) {
      const again = await this.#advanceFrom(listsSeen);
      if (again.type !== 'ready' || namesIn(again) !== namesIn(before)) return false;
    }
    this.#isReplaying = false;
    return true;
  }

  /** What main prints on its way back is not shown twice, and all processes share one limit. */
  #print(text: string, onOutput: SessionOptions['onOutput']): void {
    const shown = this.#isReplaying ? '' : text.slice(0, this.#outputRoom);
    this.#outputRoom -= shown.length;
    if (shown) onOutput?.(shown);
  }
}

function namesIn({ points }: Ready): string {
  return JSON.stringify(points.map(({ name }) => name));
}

function namingRow(failure: Failure, { name }: Point): Failure {
  const { message } = failure;
  return { ...failure, message: message.startsWith(`${name} `) ? message : `${name}: ${message}` };
}
