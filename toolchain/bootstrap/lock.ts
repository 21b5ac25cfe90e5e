// Locks between processes. They are SQLite's, which come with Node and belong to the operating
// system: a lock is freed however its holder ends, so none is ever stale.
import { mkdirSync, rm } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheFolder } from './cache-folder.mjs';

const SQLITE_BUSY = 5;
const RETRY_MS = 50;
const SILENT_WAIT_MS = 3000;

/** A connection that nothing refers to would be collected, and its lock freed. */
const held = new Set<DatabaseSync>();

function open(path: string): DatabaseSync {
  // Before 24.15, Node warns that SQLite is experimental, which would end up in every run's output.
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  const sqlite = process.getBuiltinModule('node:sqlite');
  process.emitWarning = emitWarning;
  return new sqlite.DatabaseSync(path);
}

/** Locks this file and returns a function that unlocks it, or nothing if it is locked already. */
export function tryLock(path: string): (() => void) | undefined {
  const lock = open(path);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (((error as { errcode?: number }).errcode ?? 0) % 256 === SQLITE_BUSY) return undefined;
    throw error;
  }
  held.add(lock);
  return () => {
    if (held.delete(lock)) lock.close();
  };
}

const pathOf = (name: string): string => join(cacheFolder(), 'locks', `${name}.lock`);

/** Runs `work` while no other caller holds the lock of this name, in any process. */
export async function withLock<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  for (let waited = 0; ; waited += RETRY_MS) {
    const unlock = tryLock(pathOf(name));
    if (unlock) {
      try {
        return await work();
      } finally {
        unlock();
      }
    }
    if (waited === SILENT_WAIT_MS)
      console.error(`Waiting for another Hotloop process (${name}) ...`);
    // Two that ask at the same instant can both be refused, so they must not retry in step.
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
}

/** Removes a lock's file. Two callers may then hold the lock, so its work must be done for good. */
export function discardLock(name: string): void {
  // On Windows this fails while another process has the file open, and that one then removes it.
  rm(pathOf(name), () => {});
}
