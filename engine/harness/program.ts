import type { Failure } from '../errors.ts';
import type { Spawn } from '../port.ts';

export type ProgramEvent =
  | { type: 'message'; text: string }
  | { type: 'output'; text: string }
  | { type: 'exit'; status: number }
  | { type: 'fault'; failure: Failure };

/** Starts a built program, on either target. What is posted to it are the harness's commands. */
export type Launch = Spawn<string, ProgramEvent>;
