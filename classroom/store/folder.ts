// The data folder that holds a classroom. Only one server may use a folder at a time.
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { HotloopError, messageOf } from '../../engine/errors.ts';
import { tryLock } from '../../toolchain/bootstrap/lock.ts';

/** The default folder is outside the checkout and the cache, since people delete both. */
export function dataFolder(asked?: string): string {
  const named = asked || process.env.HOTLOOP_DATA;
  if (named) return resolve(named);
  const { data, config } = envPaths('hotloop', { suffix: '' });
  // On Windows, `data` is inside the cache folder. This gives %APPDATA%\hotloop.
  return process.platform === 'win32' ? dirname(config) : data;
}

export const databasePath = (folder: string): string => join(folder, 'classroom.sqlite');

export function existingDatabase(folder: string): string {
  if (existsSync(databasePath(folder))) return databasePath(folder);
  throw new HotloopError('input', `There is no classroom in ${folder}. Say where with --data.`);
}

/** Returns a function that unlocks the folder. The lock also goes when this process ends. */
export function lockFolder(folder: string): () => void {
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    unlock = tryLock(join(folder, 'server.lock'));
  } catch (error) {
    const message = `The classroom cannot be kept in ${folder}: ${messageOf(error)}`;
    throw new HotloopError('setup', message);
  }
  if (unlock) return unlock;
  const message = `Another Hotloop is serving the classroom in ${folder}. Stop it first.`;
  throw new HotloopError('setup', message);
}
