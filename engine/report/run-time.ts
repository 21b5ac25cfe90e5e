// The time of an ordinary program, which is run once.
import type { Target } from '../target.ts';
import { formatTime } from './format.ts';

export function runTimeHeadline(ns: number): [string, string, string] {
  return ['The program finished in ', formatTime(ns), '.'];
}

export function runTimeCaveat(target: Target): string {
  const included =
    target === 'wasm'
      ? ', but includes starting threads, and running code that the engine has not optimised yet'
      : '';
  return (
    'This is the wall time of one run, from the static initialisers to the exit, so it has no ' +
    `interval. It leaves out the runtime's start-up${included}.`
  );
}
