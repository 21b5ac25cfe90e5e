// Tools and slow builds are kept in the user's cache folder, keyed by their inputs. Each is either
// complete or absent, so a set-up that was interrupted goes on from the last complete one.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from './bootstrap/cache-folder.mjs';
import { discardLock, withLock } from './bootstrap/lock.ts';

/** Written last. Conda's tools cannot be moved once installed, which rules out a final rename. */
const COMPLETE = '.complete';

export function keyOf(inputs: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest('hex').slice(0, 16);
}

/** The folder of a build, if it has been made. */
export function findCached(kind: string, key: string): string | undefined {
  const folder = join(cacheFolder(), kind, key);
  return fs.existsSync(join(folder, COMPLETE)) ? folder : undefined;
}

/**
 * Returns the folder that `make` filled for this key, and calls `make` only if there is none.
 * The `keep` most recently used builds of a kind are kept.
 */
export async function cachedBuild(
  kind: string,
  key: string,
  make: (folder: string) => Promise<unknown>,
  keep = 6,
): Promise<string> {
  const folder = join(cacheFolder(), kind, key);
  if (!findCached(kind, key)) {
    await withLock(`${kind}-${key}`, async () => {
      if (findCached(kind, key)) return;
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true });
      try {
        await make(folder);
      } catch (error) {
        fs.rmSync(folder, { recursive: true, force: true });
        throw error;
      }
      // The new build is not marked yet, so it cannot be among those that go.
      prune(dirname(folder), keep - 1);
      fs.writeFileSync(join(folder, COMPLETE), '');
    });
    discardLock(`${kind}-${key}`);
  }
  fs.utimesSync(join(folder, COMPLETE), new Date(), new Date());
  return folder;
}

function prune(parent: string, keep: number): void {
  const complete = fs.readdirSync(parent).flatMap((name) => {
    const stats = fs.statSync(join(parent, name, COMPLETE), { throwIfNoEntry: false });
    return stats ? [{ name, used: stats.mtimeMs }] : [];
  });
  for (const { name } of complete.sort((a, b) => b.used - a.used).slice(keep)) {
    fs.rmSync(join(parent, name, COMPLETE), { force: true });
    fs.rmSync(join(parent, name), { recursive: true, force: true });
  }
}
