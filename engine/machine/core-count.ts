// Counts logical cores by seeing how many threads can be running at one instant. Speed plays no
// part, so slow cores count, and so do cores that other programs leave free only now and then.

/** Each thread's counter has 128 bytes to itself, which is the longest cache line. */
const STRIDE = 32;
/** The increments between two looks at the other counters. They take a few microseconds. */
const STEPS = 256;
/** Threads that take turns on one core cannot all make progress in this many looks in a row. */
const STREAK = 50;

export interface Spin {
  counters: Int32Array;
  /** Which of the counters is this thread's. */
  own: number;
  /** When to stop, in the time of `Date.now`. */
  until: number;
}

export function sharedCounters(threads: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(threads * STRIDE * Int32Array.BYTES_PER_ELEMENT));
}

/** Every thread runs this. It returns the most threads that it saw running at once, with itself. */
export function spinAndWatch({ counters, own, until }: Spin): number {
  const threads = counters.length / STRIDE;
  const last = new Int32Array(threads);
  const streaks = new Int32Array(threads);
  let most = 1;
  while (Date.now() < until) {
    for (let step = 0; step < STEPS; step++) Atomics.add(counters, own * STRIDE, 1);
    let running = 0;
    for (let thread = 0; thread < threads; thread++) {
      // The counter must keep moving here too, or a quicker thread would take this one for stopped.
      Atomics.add(counters, own * STRIDE, 1);
      const count = Atomics.load(counters, thread * STRIDE);
      const streak = count === last[thread] ? 0 : (streaks[thread] ?? 0) + 1;
      last[thread] = count;
      streaks[thread] = streak;
      if (streak >= STREAK) running++;
    }
    most = Math.max(most, running);
  }
  return most;
}
