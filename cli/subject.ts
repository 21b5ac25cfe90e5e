import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { DEFAULT_BUILD, isTranslationUnit, type Project } from '../engine/compile/project.ts';
import type { Manifest } from '../engine/course/lab.ts';
import { HotloopError } from '../engine/errors.ts';
import { LIMITS, MIB } from '../engine/limits.ts';
import { Course } from '../engine/node/course.ts';
import { ROOT } from '../engine/node/paths.ts';

/** What a command was asked to work on: a lab of the course, or a file of the user's. */
export interface Subject {
  name: string;
  project: Project;
  manifest?: Manifest;
}

export function findSubject(idOrPath: string): Subject {
  const stats = statSync(idOrPath, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    const course = new Course(ROOT);
    if (course.labIds().includes(idOrPath)) return { name: idOrPath, ...course.lab(idOrPath) };
    const message = `${idOrPath} is neither a file nor a lab. \`hotloop list\` shows the labs.`;
    throw new HotloopError('input', message);
  }
  const name = basename(idOrPath);
  if (!isTranslationUnit(name)) {
    throw new HotloopError('input', `${name} is not a C++ source file (.cpp, .cc, .cxx or .C).`);
  }
  if (stats.size > LIMITS.sourceBytes) {
    throw new HotloopError('input', `${name} is larger than ${LIMITS.sourceBytes / MIB} MiB.`);
  }
  const files = [{ name, text: readFileSync(idOrPath, 'utf8') }];
  return { name, project: { files, build: DEFAULT_BUILD } };
}
