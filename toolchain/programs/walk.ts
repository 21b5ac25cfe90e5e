// Lists the files of a user's folder.
import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';

/** Someone may name their home folder by mistake. */
const MOST_ENTRIES = 20_000;
const NOT_THE_USERS = /^(\..*|node_modules|CMakeFiles|build|cmake-build-.*)$/;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * The paths of a folder's files, the shallowest first. Hidden files, build folders and links to
 * folders are left out.
 */
export function filesUnder(root: string): string[] {
  const folders = [root];
  const files: string[] = [];
  // This loop also visits the folders that it adds.
  for (const folder of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break;
    const entries = entriesOf(folder);
    if (folder !== root && entries.some(({ name }) => name === 'CMakeCache.txt')) continue;
    for (const entry of entries.filter(({ name }) => !NOT_THE_USERS.test(name))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (isFile(path)) files.push(path);
    }
  }
  return files;
}

/** Names the first few of many. */
export function listSome(names: string[], most = 8): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
