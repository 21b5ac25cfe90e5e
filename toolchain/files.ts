import { globSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** The files that match, as sorted relative paths with forward slashes. */
export function listFiles(folder: string, patterns: string[], exclude: string[] = []): string[] {
  return globSync(patterns, { cwd: folder, exclude, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .sort();
}

/** The names and contents of the files that match, as inputs to a cache key. */
export function fileInputs(
  folder: string,
  patterns: string[],
  exclude: string[] = [],
): (string | Uint8Array)[] {
  return listFiles(folder, patterns, exclude).flatMap((name) => [
    name,
    readFileSync(join(folder, name)),
  ]);
}
