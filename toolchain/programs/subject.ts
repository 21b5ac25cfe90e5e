import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { applyEdit } from '../../engine/course/edits.ts';
import { suggestId } from '../../engine/course/suggest.ts';
import { HotloopError, messageOf } from '../../engine/errors.ts';
import type { Manifest } from '../../engine/manifest/lab.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { decodeSource } from '../../engine/source/decode.ts';
import {
  DEFAULT_BUILD,
  isTranslationUnit,
  type Project,
  requireWithinLimits,
  type SourceFile,
} from '../../engine/source/project.ts';
import { quotedIncludes } from '../../engine/source/scan.ts';

/** What a command was asked to work on: a lab of the course, or files of the user's. */
export interface Subject {
  name: string;
  project: Project;
  manifest?: Manifest;
}

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

export function findSubject(idOrPaths: string[], edit?: string): Subject {
  const [first = ''] = idOrPaths;
  const course = new Course(ROOT);
  if (idOrPaths.length === 1 && course.labIds().includes(first)) {
    const { project, manifest } = course.lab(first);
    const edited = edit === undefined ? project : applyEdit(project, course.edit(first, edit));
    return { name: first, project: edited, manifest };
  }
  if (edit !== undefined) throw new HotloopError('input', '--edit goes with the id of a lab.');
  for (const path of idOrPaths) {
    if (!isFile(path)) {
      const message = `${path} is neither a file nor a lab. ${suggestId(path, course.labIds())}`;
      throw new HotloopError('input', message);
    }
  }
  if (!idOrPaths.some(isTranslationUnit)) {
    throw new HotloopError('input', `${first} is not a C++ source file (.cpp, .cc, .cxx or .C).`);
  }
  // A lab's source may be given by its path, and its chapter's headers are not beside it.
  const isGiven = (id: string): boolean => resolve(ROOT, course.labFile(id)) === resolve(first);
  const lab = idOrPaths.length === 1 ? course.labIds().find(isGiven) : undefined;
  const files = lab ? course.lab(lab).project.files : readSources(idOrPaths);
  return { name: basename(first), project: { files, build: DEFAULT_BUILD } };
}

/** Reads these files and the headers that they include in quotes, named from their common folder. */
function readSources(given: string[]): SourceFile[] {
  const paths = new Set(given.map((path) => resolve(path)));
  const texts = new Map<string, string>();
  let bytes = 0;
  // This loop also visits the headers that it adds to the set.
  for (const path of paths) {
    bytes += statSync(path).size;
    // In UTF-16, a file is twice the size that it will be once it has been read.
    requireWithinLimits(paths.size, bytes / 2);
    const text = decodeSource(basename(path), readBytes(path));
    texts.set(path, text);
    for (const header of quotedIncludes(text)) {
      const folders = [path, ...given].map((file) => dirname(file));
      const found = folders.map((folder) => resolve(folder, header)).find(isFile);
      if (found) paths.add(found);
    }
  }
  let root = dirname([...paths][0] ?? '');
  const isOutside = (path: string): boolean => relative(root, path).startsWith(`..${sep}`);
  while ([...paths].some(isOutside)) root = dirname(root);
  return [...texts].map(([path, text]) => ({
    name: relative(root, path).replaceAll(sep, '/'),
    text,
  }));
}

function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new HotloopError('input', `${path} cannot be read: ${messageOf(error)}`);
  }
}

/** The ids that were named, one by one or by chapter. No names stand for all of the ids. */
export function selectIds(names: string[], all: string[], what: string): string[] {
  const chosen = names.flatMap((name) => {
    const found = all.filter((id) => id === name || id.startsWith(name.replace(/\/?$/, '/')));
    if (found.length > 0) return found;
    throw new HotloopError('input', `There is no ${what} ${name}. ${suggestId(name, all)}`);
  });
  return names.length > 0 ? [...new Set(chosen)] : all;
}
