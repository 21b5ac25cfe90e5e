import { type Spin, sharedCounters } from '../../../engine/machine/core-count.ts';
import { downloadError } from './assets.ts';

const SPIN_MS = 200;
/** No sweep in the course uses more threads than this. */
const MOST_THREADS = 32;

function spin(worker: Worker, request: Spin): Promise<number> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<number>) => resolve(data);
    worker.onerror = ({ message }) => reject(downloadError('The runner', message));
    worker.postMessage(request);
  });
}

/** How many of this many busy threads were ever running at once. */
async function mostAtOnce(threads: number): Promise<number> {
  const counters = sharedCounters(threads);
  const workers = Array.from(
    { length: threads },
    () => new Worker(new URL('./cores.worker.ts', import.meta.url), { type: 'module' }),
  );
  const spinAll = (until: number): Promise<number[]> =>
    Promise.all(workers.map((worker, own) => spin(worker, { counters, own, until })));
  try {
    // The first round returns at once. It only waits for every worker to have started.
    await spinAll(0);
    return Math.max(...(await spinAll(Date.now() + SPIN_MS)));
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

/** Measures the number of logical cores, with more and more threads until some have to wait. */
export async function countCores(): Promise<number> {
  // A very busy machine may never free all of its cores, and must not pass for a small, quiet one.
  // WebKit reports 8 only where there are at least that many, and nothing that runs Safari has one.
  const fewest = navigator.hardwareConcurrency === 8 ? 8 : 2;
  let threads = Math.min(2 * navigator.hardwareConcurrency, MOST_THREADS);
  for (;;) {
    const cores = await mostAtOnce(threads);
    if (cores < threads || threads === MOST_THREADS) return Math.max(cores, fewest);
    threads = Math.min(2 * threads, MOST_THREADS);
  }
}
