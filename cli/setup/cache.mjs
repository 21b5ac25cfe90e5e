// Tools and slow build products live in the user's cache folder, keyed by their inputs. Each is
// either complete or absent, so a set-up that was interrupted goes on from the last complete one.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Written last. Conda's tools cannot be moved once installed, which rules out a final rename. */
const COMPLETE = '.complete';

/** @returns {string} */
export function cacheFolder() {
  const { HOTLOOP_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (HOTLOOP_CACHE) return resolve(HOTLOOP_CACHE);
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'hotloop');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'hotloop');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'hotloop');
}

/**
 * @param {(string | Uint8Array)[]} inputs
 * @returns {string}
 */
export function keyOf(inputs) {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest('hex').slice(0, 16);
}

/**
 * The folder of a product, if it has been made.
 * @param {string} kind
 * @param {string} key
 * @returns {string | undefined}
 */
export function existingProduct(kind, key) {
  const folder = join(cacheFolder(), kind, key);
  return fs.existsSync(join(folder, COMPLETE)) ? folder : undefined;
}

/**
 * Returns the folder that `make` filled for this key, and calls it only if there is none.
 * @param {string} kind
 * @param {string} key
 * @param {(folder: string) => Promise<unknown>} make
 * @param {number} [keep] how many of this kind to keep, dropping the least recently used
 * @returns {Promise<string>}
 */
export async function product(kind, key, make, keep = 6) {
  const folder = join(cacheFolder(), kind, key);
  if (!existingProduct(kind, key)) {
    await withLock(`${kind}-${key}`, async () => {
      if (existingProduct(kind, key)) return;
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true });
      try {
        await make(folder);
      } catch (error) {
        fs.rmSync(folder, { recursive: true, force: true });
        throw error;
      }
      // While the new one is still unmarked, so that it cannot be among those to go.
      prune(dirname(folder), keep - 1);
      fs.writeFileSync(join(folder, COMPLETE), '');
    });
  }
  fs.utimesSync(join(folder, COMPLETE), new Date(), new Date());
  return folder;
}

/**
 * @param {string} parent
 * @param {number} keep
 */
function prune(parent, keep) {
  const complete = fs.readdirSync(parent).flatMap((name) => {
    const stats = fs.statSync(join(parent, name, COMPLETE), { throwIfNoEntry: false });
    return stats ? [{ name, used: stats.mtimeMs }] : [];
  });
  for (const { name } of complete.sort((a, b) => b.used - a.used).slice(keep)) {
    fs.rmSync(join(parent, name, COMPLETE), { force: true });
    fs.rmSync(join(parent, name), { recursive: true, force: true });
  }
}

/**
 * Runs `work` while no other caller holds the lock of this name, in any process.
 * @template Result
 * @param {string} name
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function withLock(name, work) {
  const path = join(cacheFolder(), 'locks', name);
  fs.mkdirSync(dirname(path), { recursive: true });
  for (let tries = 1; !tryLock(path); tries++) {
    if (tries === 30) console.error(`Waiting for another Hotloop process (${name}) ...`);
    await sleep(100);
  }
  const release = () => fs.rmSync(path, { force: true });
  const heartbeat = setInterval(() => fs.utimes(path, new Date(), new Date(), () => {}), 5000);
  process.setMaxListeners(process.getMaxListeners() + 1).on('exit', release);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    process.off('exit', release).setMaxListeners(process.getMaxListeners() - 1);
    release();
  }
}

/** After a restart, a dead holder's process id may be another program's. Its lock goes stale. */
const STALE_MS = 120_000;

/**
 * @param {string} path
 * @returns {boolean}
 */
function tryLock(path) {
  try {
    fs.writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
  }
  try {
    if (Date.now() - fs.statSync(path).mtimeMs > STALE_MS) fs.rmSync(path);
    else process.kill(Number(fs.readFileSync(path, 'utf8')) || process.pid, 0);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH') {
      fs.rmSync(path, { force: true });
    }
  }
  return false;
}
