const DECLINED_MS = 60_000;
const [MIN_DELAY_MS, MAX_DELAY_MS] = [1000, 60_000];

/** How one grader has been doing. A broken one fails fast, and would otherwise take most jobs. */
export class Backoff {
  #faults = 0;
  #waitsUntil = 0;
  readonly #declinedUntil = new Map<string, number>();

  get isWaiting(): boolean {
    return Date.now() < this.#waitsUntil;
  }

  /** The assignments whose jobs are left to other graders for now. */
  get declined(): string[] {
    return [...this.#declinedUntil].filter(([, until]) => Date.now() < until).map(([id]) => id);
  }

  noteDecline(assignmentId: string): void {
    this.#declinedUntil.set(assignmentId, Date.now() + DECLINED_MS);
  }

  /** Each fault in a row earns a longer rest. */
  noteResult(isFault: boolean): void {
    const delay = Math.min(MIN_DELAY_MS * 4 ** this.#faults, MAX_DELAY_MS);
    this.#waitsUntil = isFault ? Date.now() + delay : 0;
    this.#faults = isFault ? this.#faults + 1 : 0;
  }
}
