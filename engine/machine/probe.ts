// Takes the samples from which profile.ts infers a machine's profile, by running
// wasm-kernels/runtime/machine/probes.cpp. There are several passes, whose agreement says how
// certain each figure is.
import { HotloopError } from '../errors.ts';
import type { Launch } from '../harness/program.ts';
import { type Point, pointsOf } from '../harness/protocol.ts';
import { type Sampler, Session } from '../harness/session.ts';
import { LIMITS } from '../limits.ts';
import { engineOptimises, measureParallelism } from '../measure/probes.ts';
import { median } from '../measure/statistics.ts';
import { resized, warmUp } from '../measure/warm-up.ts';

const PASSES = 3;
const SAMPLES = 4;
/** Points up to this cost little to set up, so each pass visits them twice, a moment apart. */
const QUICK_BYTES = 2 * 2 ** 20;

/** Nanoseconds for one iteration, by argument. A size that did not fit in memory is left out. */
export type Curve = Map<number, number>;

export interface Pass {
  latency: Curve;
  pairs: Curve;
  stream: Curve;
  branch: Curve;
  /** One handover between two threads. Absent if two could not run at once. */
  turnNs?: number;
  /** How many cores' worth of work was done by one busy thread per logical core. */
  parallelism: number;
}

export interface ProbeResults {
  cores: number;
  optimising: boolean;
  passes: Pass[];
}

export interface ProbeOptions {
  signal?: AbortSignal;
  /** Measuring waits for this callback. */
  onProgress?(done: number): void | Promise<void>;
}

class Timer {
  readonly #sampler: Sampler;
  readonly #tickNs: number;
  readonly #iterations = new Map<string, number>();

  constructor(sampler: Sampler, tickNs: number) {
    this.#sampler = sampler;
    this.#tickNs = tickNs;
  }

  /** The time per iteration in each of a few samples. Empty if the point was skipped. */
  async times(point: Point): Promise<number[]> {
    const take = (count: number) => this.#sampler.sample(point, count);
    // The count that suited the last point of the same sweep is near enough to start from.
    let iterations = this.#iterations.get(point.name) ?? this.#iterations.get(point.variant);
    if (iterations === undefined) {
      const warmed = await warmUp(take, point, { tickNs: this.#tickNs, isNewCode: true });
      if (warmed.type === 'skipped') return [];
      iterations = warmed.iterations;
    }
    const times: number[] = [];
    while (times.length < SAMPLES) {
      const sample = await take(iterations);
      if (sample.type === 'skipped') return [];
      times.push(sample.wallNs / sample.iterations);
      // The set-up is not repeated, so it is no reason for longer samples.
      iterations = resized(
        point,
        iterations,
        { ...sample, elapsedNs: sample.loopNs },
        this.#tickNs,
      );
    }
    for (const key of [point.name, point.variant]) this.#iterations.set(key, iterations);
    return times;
  }
}

export async function probeMachine(
  launch: Launch,
  { signal, onProgress }: ProbeOptions = {},
): Promise<ProbeResults> {
  const session = new Session(launch, { signal });
  try {
    const ready = await session.waitUntilReady();
    if (ready.type !== 'ready') throw new HotloopError('internal', 'The probes did not start.');
    const { cores, tickNs } = ready;
    const points = pointsOf(ready);
    const timer = new Timer(session, tickNs);
    const optimising = await engineOptimises(session, tickNs);
    const passes: Pass[] = [];
    let furthest = 0;

    const curve = async (variant: string): Promise<Curve> => {
      const sweep = points.filter((one) => one.variant === variant);
      const quick = sweep.filter(({ args: [size = 0] }) => size <= QUICK_BYTES);
      const found: Curve = new Map();
      for (const point of [...quick, ...sweep]) {
        const [argument = 0] = point.args;
        // Whatever else the machine does can only add to a single thread's time.
        const least = Math.min(found.get(argument) ?? Infinity, ...(await timer.times(point)));
        if (least < Infinity) found.set(argument, least);
        furthest = Math.max(furthest, (passes.length + point.index / points.length) / PASSES);
        await onProgress?.(furthest);
      }
      return found;
    };
    const achieved = async (threads: number): Promise<number> =>
      cores < 2 ? 1 : (await measureParallelism(session, threads, tickNs)).achieved;
    const turnNs = async (): Promise<number | undefined> => {
      const point = points.find(({ variant }) => variant === 'take_turns');
      // Threads that share a core would spin through a whole time slice at every turn.
      return point && (await achieved(2)) > 1.5 ? median(await timer.times(point)) : undefined;
    };

    while (passes.length < PASSES) {
      passes.push({
        latency: await curve('latency'),
        pairs: await curve('pairs'),
        stream: await curve('stream'),
        branch: await curve('branch'),
        turnNs: await turnNs(),
        parallelism: await achieved(Math.min(cores, LIMITS.threads - 1)),
      });
    }
    await session.finish();
    return { cores, optimising, passes };
  } finally {
    session.close();
  }
}
