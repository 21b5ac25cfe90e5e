import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/**
 * Where tools and slow builds are kept. No library works this out, because Node itself is installed
 * there before any package is.
 * @returns {string}
 */
export function cacheFolder() {
  const { HOTLOOP_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (HOTLOOP_CACHE) return resolve(HOTLOOP_CACHE);
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'hotloop');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'hotloop');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'hotloop');
}
