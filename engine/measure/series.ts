import type { Point, Sample } from '../harness/protocol.ts';
import { ITEMS_COUNTER, rawCounter, summariseCounters } from './counters.ts';
import type { MeasuredRow } from './results.ts';
import { estimate, median } from './statistics.ts';
import { isTooShort } from './warm-up.ts';

const DRIFT = 1.3;

/** The samples of one point, round by round. */
export class Series {
  readonly point: Point;
  readonly check: number | undefined;
  readonly #tickNs: number;
  readonly iterations: number;
  #rounds: Sample[][] = [];

  constructor(point: Point, iterations: number, check: number | undefined, tickNs: number) {
    this.point = point;
    this.iterations = iterations;
    this.check = check;
    this.#tickNs = tickNs;
  }

  add(round: number, sample: Sample): void {
    // A time of zero means less than the timer can see, and would make every ratio meaningless.
    const wallNs = sample.wallNs > 0 ? sample.wallNs : Math.max(this.#tickNs / 2, 1);
    this.#rounds[round] = [...(this.#rounds[round] ?? []), { ...sample, wallNs }];
  }

  /**
   * Whether the warm-up ended before the code had reached its speed: the first rounds were all much
   * slower than the last, or the samples are now far too short.
   */
  get wasTimedTooSoon(): boolean {
    const times = this.#times();
    if (times.length < 8) return false;
    const spedUp = Math.min(...times.slice(0, 3)) > DRIFT * median(times.slice(-5));
    const samples = this.#rounds.flat();
    const short = samples.filter((one) =>
      isTooShort(this.point, this.iterations, one, this.#tickNs),
    );
    return spedUp || 2 * short.length > samples.length;
  }

  toRow(group: number): MeasuredRow {
    const rounds = this.#times();
    const samples = this.#rounds.flat().toSorted((a, b) => perIteration([a]) - perIteration([b]));
    const typical = samples[Math.floor(samples.length / 2)];
    if (!typical) throw new Error(`${this.point.name} has no samples yet.`);
    const items = rawCounter(typical, ITEMS_COUNTER);
    return {
      status: 'measured',
      point: this.point,
      group,
      rounds,
      time: estimate(rounds),
      typical,
      counters: summariseCounters(samples, this.point.threads),
      itemsPerIteration: items ? items / typical.iterations : undefined,
      check: this.check,
    };
  }

  #times(): number[] {
    return this.#rounds.map(perIteration);
  }
}

/**
 * The mean, not the minimum: with contended threads, the fastest sample is the one in which they
 * happened not to contend.
 */
function perIteration(samples: Sample[]): number {
  const sum = (field: 'wallNs' | 'iterations'): number =>
    samples.reduce((total, sample) => total + sample[field], 0);
  return sum('wallNs') / Math.max(sum('iterations'), 1);
}
