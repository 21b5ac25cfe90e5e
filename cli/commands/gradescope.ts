import { existsSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { HotloopError, messageOf } from '../../engine/errors.ts';
import { autograderZip, gradescopeWarnings } from '../../grader/gradescope/zip.ts';
import { findChallenge } from '../../grader/open.ts';
import { printJson } from '../print/output.ts';

export interface GradescopeOptions {
  out?: string;
  points: number;
  json?: boolean;
}

export function gradescope(name: string, options: GradescopeOptions): void {
  const { challenge } = findChallenge(name);
  const file = options.out ?? `${basename(challenge.id)}-autograder.zip`;
  if (existsSync(file)) throw new HotloopError('input', `${file} exists. Give --out a new name.`);
  const zip = autograderZip(challenge, options.points);
  try {
    writeFileSync(file, zip);
  } catch (error) {
    throw new HotloopError('input', `${file} cannot be written: ${messageOf(error)}`);
  }
  const warnings = gradescopeWarnings(challenge);
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  if (options.json) printJson({ file: resolve(file), warnings });
  else
    console.log(`Wrote ${file}. In Gradescope, set the autograder's points to ${options.points}.`);
}
