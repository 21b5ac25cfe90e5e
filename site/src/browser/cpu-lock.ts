import { onAbort } from '../../../engine/errors.ts';

const LOCK_NAME = 'hotloop-cpu';
const NOTICEABLE_MS = 200;

export interface LockOptions {
  signal?: AbortSignal;
  onWaiting?: () => void;
}

let lastInThisTab: Promise<unknown> = Promise.resolve();

/**
 * Runs `work` while nothing else compiles or measures, in this tab or in another. An abort rejects
 * the promise at once, but the lock is held until the work has really ended.
 */
export function withCpu<Result>(
  work: () => Promise<Result>,
  { signal, onWaiting }: LockOptions = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => onWaiting?.(), NOTICEABLE_MS);
    const stopListening = onAbort(signal, (error) => {
      clearTimeout(timer);
      reject(error);
    });
    const take = async (): Promise<void> => {
      clearTimeout(timer);
      if (!signal?.aborted) await work().then(resolve, reject);
      stopListening();
    };
    // A browser that blocks storage refuses locks too, and then only this tab is kept in order.
    lastInThisTab = lastInThisTab.then(() =>
      navigator.locks.request(LOCK_NAME, { signal }, take).catch(take),
    );
  });
}
