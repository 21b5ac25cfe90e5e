import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../engine/node/paths.ts';
import { findChallenge } from '../../grader/open.ts';

/** A challenge that is scored by a count, so that no mark in a test depends on a timing. */
export const COUNTED = join(ROOT, 'tests', 'challenges', 'counted');
export const counted = findChallenge(COUNTED);

export const solutionPath = (name) => join(ROOT, 'tests', 'challenges', 'solutions', `${name}.cpp`);
export const solutionText = (name) => readFileSync(solutionPath(name), 'utf8');

/** The starter makes 255, and the reference none. */
export const withAllocations = (count) => counted.challenge.starter.replace('= 255', `= ${count}`);
