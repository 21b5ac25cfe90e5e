// Gathers the files that a WebAssembly program may read. A native one reads the disk itself.
import { statSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import {
  DATA_LIMITS,
  type DataFile,
  isWithinDataLimits,
  requireWithinDataLimits,
} from '../../engine/source/inputs.ts';
import { nameFrom, readBytes } from './sources.ts';
import { filesUnder, isFile, isFolder, listSome } from './walk.ts';

export interface DataSources {
  /** The folder that the program runs in. */
  cwd: string;
  /** Files that were named beside the sources. These must fit. */
  named: string[];
  /** The program's arguments, any of which may name a file or a folder. */
  args: string[];
  /** Whether the program may read everything in `cwd`. */
  wholeFolder: boolean;
}

interface Found {
  name: string;
  path: string;
  size: number;
}

/** The files at or under a path, the smallest first, by the names that the program would use. */
function filesAt(given: string, cwd: string): Found[] {
  const root = resolve(cwd, given);
  const paths = isFolder(root) ? filesUnder(root) : [root].filter(isFile);
  const nameOf = (path: string): string =>
    posix.join(given.replaceAll(sep, '/'), nameFrom(root, path));
  return paths
    .map((path) => ({ name: nameOf(path), path, size: statSync(path).size }))
    .sort((a, b) => a.size - b.size);
}

export function gatherData(sources: DataSources): { data: DataFile[]; note?: string } {
  const { cwd, named, args, wholeFolder } = sources;
  const kept = new Map<string, Found>();
  const leftOut = new Set<string>();
  let bytes = 0;
  const keep = (file: Found): void => {
    if (!kept.has(file.name)) bytes += file.size;
    kept.set(file.name, file);
  };

  for (const path of named) filesAt(nameFrom(cwd, resolve(path)), cwd).forEach(keep);
  requireWithinDataLimits(kept.size, bytes);
  const mentioned = args.map((arg) => arg.replace(/^--?[\w-]+=/, '')).filter(Boolean);
  for (const path of [...mentioned, ...(wholeFolder ? ['.'] : [])]) {
    for (const file of filesAt(path, cwd).filter(({ name }) => !kept.has(name))) {
      if (isWithinDataLimits(kept.size + 1, bytes + file.size)) keep(file);
      else leftOut.add(file.name);
    }
  }

  const data = [...kept.values()].map(({ name, path }) => ({ name, bytes: readBytes(path) }));
  const why = `WebAssembly takes ${DATA_LIMITS}, and --native has no limit`;
  const note = `The program cannot read ${listSome([...leftOut])}: ${why}.`;
  return { data, note: leftOut.size > 0 ? note : undefined };
}
