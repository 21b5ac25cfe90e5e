import { cpSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { idSchema } from '../../engine/manifest/lab.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { findChallenge } from '../../grader/open.ts';
import { listFiles } from '../../toolchain/files.ts';
import { requireCheckout } from '../../toolchain/package.ts';
import { printJson } from '../print/output.ts';

export interface NewOptions {
  from?: string;
  lab?: boolean;
  json?: boolean;
}

const course = new Course(ROOT);

function requireFree(path: string): void {
  if (!existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0)) return;
  throw new HotloopError('input', `${path} exists already. Choose another name.`);
}

function newLab(id: string, from: string | undefined): string[] {
  if (from) course.lab(from);
  const source = from
    ? join(ROOT, course.labFile(from))
    : join(ROOT, 'toolchain', 'authoring', 'template', 'lab.cpp');
  const target = join(ROOT, course.labFile(id));
  const withManifest = (path: string): string[] => [path, path.replace(/\.cpp$/, '.json')];
  const targets = withManifest(target);
  for (const path of targets) requireFree(path);
  mkdirSync(dirname(target), { recursive: true });
  for (const [index, path] of withManifest(source).entries()) cpSync(path, targets[index] ?? '');
  return targets;
}

function newChallenge(folder: string, from: string | undefined): string[] {
  const source = from ? findChallenge(from).folder : join(ROOT, 'grader', 'template');
  requireFree(folder);
  cpSync(source, folder, { recursive: true });
  return listFiles(folder, ['**']).map((name) => join(folder, name));
}

/** `name` is an id, for a part of the course, or else a folder anywhere. */
export function scaffold(name: string, { from, lab, json }: NewOptions): void {
  const isId = idSchema.safeParse(name).success;
  if (lab && !isId)
    throw new HotloopError('input', `A lab needs an id such as ch05/name, and ${name} is not one.`);
  if (isId) requireCheckout('An id', 'For a challenge of your own, give a folder such as ./mine.');
  if (isId && [...course.labIds(), ...course.challengeIds()].includes(name)) {
    throw new HotloopError('input', `${name} exists already. Choose another name.`);
  }
  const made = lab
    ? newLab(name, from)
    : newChallenge(isId ? join(ROOT, course.challengeFolder(name)) : name, from);
  const files = made.map((path) => relative('.', path));
  if (json) {
    printJson({ id: name, files });
    return;
  }
  const typed = /^[\w./~-]+$/.test(name) ? name : JSON.stringify(name);
  const next = lab ? `hotloop verify ${name} --record` : `hotloop check ${typed} --gain`;
  console.log(
    `${files.join('\n')}\n\nIt works as it stands. Make it your own, and then run:\n  ${next}`,
  );
}
