import type { Lab } from '../../../engine/course/lab.ts';
import type { Results } from '../../../engine/measure/results.ts';

export interface LabFinished {
  lab: Lab;
  results: Results | undefined;
  edited: boolean;
  /** Puts a sentence below the lab's verdict. */
  remark(text: string): void;
}

const NAME = 'hotloop:lab-finished';

export function announceFinished(detail: LabFinished): void {
  document.dispatchEvent(new CustomEvent(NAME, { detail }));
}

export function onLabFinished(listener: (finished: LabFinished) => void): void {
  document.addEventListener(NAME, (event) => listener((event as CustomEvent<LabFinished>).detail));
}
