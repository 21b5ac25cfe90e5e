const DECLINED_MS = 60_000;
const [MIN_DELAY_MS, MAX_DELAY_MS] = [1000, 60_000];

/**
 * Holds work back from one worker after it fails or declines. A broken worker fails fast, and would
 * otherwise take most of the jobs.
 */
export class Backoff {
  #faults = 0;
  #waitsUntil = 0;
  readonly #declinedUntil = new Map<string, number>();

  get isWaiting(): boolean {
    return Date.now() < this.#waitsUntil;
  }

  /** The assignments that this worker has declined lately. Their jobs go to other workers. */
  get declined(): string[] {
    return [...this.#declinedUntil].filter(([, until]) => Date.now() < until).map(([id]) => id);
  }

  noteDecline(assignmentId: string): void {
    this.#declinedUntil.set(assignmentId, Date.now() + DECLINED_MS);
  }

  /** The delay grows with each fault in a row, and a success resets it. */
  noteResult(isFault: boolean): void {
    const delay = Math.min(MIN_DELAY_MS * 4 ** this.#faults, MAX_DELAY_MS);
    this.#waitsUntil = isFault ? Date.now() + delay : 0;
    this.#faults = isFault ? this.#faults + 1 : 0;
  }
}
