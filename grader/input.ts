// Reads what was handed in for grading: one solution, or a whole class's.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HotloopError } from '../engine/errors.ts';
import { SOLUTION } from '../engine/grade/projects.ts';
import { findSubmissions, type Submission } from '../engine/grade/uploads.ts';
import { LIMITS } from '../engine/limits.ts';
import { decodeSource } from '../engine/source/decode.ts';
import { requireWithinLimits } from '../engine/source/project.ts';
import { isZip, uploadsIn } from './archives.ts';

/** The one solution at this path, which may be a downloaded CMake project. A class's folder or zip has none. */
export function singleSolution(path: string): string | undefined {
  if (!existsSync(path)) throw new HotloopError('input', `There is no file or folder ${path}.`);
  if (!statSync(path).isDirectory()) return isZip(path) ? undefined : path;
  const downloaded = join(path, 'src', SOLUTION);
  return existsSync(downloaded) && existsSync(join(path, 'CMakeLists.txt'))
    ? downloaded
    : undefined;
}

export function readSolution(path: string): string {
  // In UTF-16, a file is twice the size that it will be once it has been read.
  requireWithinLimits(1, statSync(path).size / 2);
  return decodeSource(path, readFileSync(path));
}

export function readClass(path: string): Submission[] {
  const submissions = findSubmissions(uploadsIn(path));
  if (submissions.length === 0) throw new HotloopError('input', `${path} holds no submissions.`);
  if (submissions.length > LIMITS.submissions) {
    throw new HotloopError(
      'input',
      `${path} holds more than the limit of ${LIMITS.submissions} submissions.`,
    );
  }
  return submissions;
}
