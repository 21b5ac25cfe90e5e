// WebKit cannot end a worker while it is inside a loop of WebAssembly. Such a thread goes on until
// the tab's process ends, and all that the page can do is to say so.
import type { ProgramEvent } from '../../../engine/harness/program.ts';
import { browserPlatform } from './identity.ts';

/** A program that has been at work on one request for this long may never finish it. */
const SUSPECT_MS = 2000;
const MESSAGE =
  'This browser cannot stop a loop that never ends. If the program was in one, it keeps a core ' +
  'busy and spoils your timings until you close this tab and open a new one.';

let listener: ((message: string) => void) | undefined;

/** Sets who is told that a killed program may still be running, in place of whoever was before. */
export function watchRunaways(next: (message: string) => void): void {
  listener = next;
}

/** Follows one program's requests and replies, to tell whether it was stuck when it was killed. */
export class RunawayDetector {
  #busySince: number | undefined;

  onRequest(): void {
    this.#busySince = performance.now();
  }

  onEvent({ type }: ProgramEvent): void {
    if (type !== 'output') this.#busySince = undefined;
  }

  onKill(): void {
    const wasStuck = performance.now() - (this.#busySince ?? Infinity) > SUSPECT_MS;
    if (wasStuck && browserPlatform().runner === 'webkit') listener?.(MESSAGE);
  }
}
