import type { Sampler } from '../harness/session.ts';
import type { Machine } from './results.ts';
import { median } from './statistics.ts';
import { sampleTargetNs } from './warm-up.ts';

const PAIRS = 5;
const PATIENCE_NS = 2e9;
const FREE_ENOUGH = 1.8;

/**
 * Measures how many of `threads` busy threads really run at once. With one of two cores busy, false
 * sharing vanishes and nothing scales, and just after a compile the browser is still optimising the
 * compiler in the background. So this waits a little for two cores to come free.
 */
export async function measureParallelism(
  sampler: Sampler,
  threads: number,
  tickNs: number,
): Promise<NonNullable<Machine['parallelism']>> {
  let spentNs = 0;
  const time = async (count: number, iterations: number): Promise<number> => {
    const sample = await sampler.probe(count, iterations);
    if (sample.type === 'skipped') throw new Error(`The probe failed: ${sample.message}`);
    spentNs += sample.elapsedNs;
    return Math.max(sample.wallNs, tickNs, 1);
  };

  let iterations = 100_000;
  for (let step = 0; step < 3; step++) {
    const growth = sampleTargetNs(tickNs) / (await time(1, iterations));
    iterations = Math.ceil(iterations * Math.min(growth, 30));
  }
  await time(threads, 1);
  spentNs = 0;

  for (;;) {
    const ratios: number[] = [];
    for (let pair = 0; pair < PAIRS; pair++) {
      ratios.push((await time(1, iterations)) / (await time(threads, iterations)));
    }
    const achieved = Math.min(threads * median(ratios), threads);
    if (achieved >= FREE_ENOUGH || spentNs >= PATIENCE_NS) return { threads, achieved };
  }
}
