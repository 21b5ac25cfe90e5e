// Reads a program's source files from the disk.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { HotloopError, messageOf } from '../../engine/errors.ts';
import { decodeSource } from '../../engine/source/decode.ts';
import { requireWithinLimits, type SourceFile } from '../../engine/source/project.ts';
import { angledIncludes, quotedIncludes } from '../../engine/source/scan.ts';
import { configuredHeader } from './configured-header.ts';
import { isFile } from './walk.ts';

export function readBytes(path: string): Uint8Array<ArrayBuffer> {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new HotloopError('input', `${path} cannot be read: ${messageOf(error)}`);
  }
}

export function readText(path: string): string {
  return decodeSource(basename(path), readBytes(path));
}

/** The path from `root`, with forward slashes. */
export function nameFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/**
 * Reads these files and the headers that they include, named from their common folder. Headers are
 * also looked for in `includeFolders`, as -I would.
 */
export function readSources(given: string[], includeFolders: string[] = []): SourceFile[] {
  const paths = new Set(given.map((path) => resolve(path)));
  const texts = new Map<string, string>();
  const configured = new Map<string, string>();
  const find = (header: string, folders: string[]): string | undefined =>
    folders.map((folder) => resolve(folder, header)).find(isFile);
  let bytes = 0;
  // This loop also visits the headers that it adds to the set.
  for (const path of paths) {
    bytes += configured.has(path) ? 0 : statSync(path).size;
    // In UTF-16, a file is twice the size that it will be once it has been read.
    requireWithinLimits(paths.size, bytes / 2);
    const text = configured.get(path) ?? readText(path);
    texts.set(path, text);
    const folders = [...[path, ...given].map((file) => dirname(file)), ...includeFolders];
    for (const header of quotedIncludes(text)) {
      const found = find(header, folders);
      if (found) paths.add(found);
      const made = found ? undefined : configuredHeader(header, folders);
      if (made === undefined) continue;
      configured.set(join(dirname(path), header), made);
      paths.add(join(dirname(path), header));
    }
    for (const header of angledIncludes(text)) {
      const found = find(header, includeFolders);
      if (found) paths.add(found);
    }
  }
  let root = dirname([...paths][0] ?? '');
  const isOutside = (path: string): boolean => relative(root, path).startsWith(`..${sep}`);
  while ([...paths].some(isOutside)) root = dirname(root);
  return [...texts].map(([path, text]) => ({ name: nameFrom(root, path), text }));
}
