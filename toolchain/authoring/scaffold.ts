// What `hotloop new` requires of the place where it writes a lab or a challenge.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { HotloopError } from '../../engine/errors.ts';
import type { Course } from '../../engine/node/course.ts';
import { requireCheckout } from '../package.ts';

const alreadyExists = (name: string): HotloopError =>
  new HotloopError('input', `${name} exists already. Choose another name.`);

/** Refuses an id that a lab or a challenge has, or any id where the course cannot be changed. */
export function requireNewId(course: Course, id: string): void {
  requireCheckout('An id', 'For a challenge of your own, give a folder such as ./mine.');
  if ([...course.labIds(), ...course.challengeIds()].includes(id)) throw alreadyExists(id);
}

/** Refuses a path unless nothing is there, or an empty folder is. */
export function requireEmptyFolder(path: string): void {
  if (!existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0)) return;
  throw alreadyExists(path);
}
