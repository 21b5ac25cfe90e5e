// The database's version is SQLite's user_version: the number of files in migrations/ that have run.
// A released file is never changed. A change to the tables is a new file.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { HotloopError } from '../../engine/errors.ts';
import { ROOT } from '../../engine/node/paths.ts';

/** "HotL" in ASCII. SQLite's application_id marks the file as a Hotloop classroom. */
const APPLICATION_ID = 0x486f744c;
const FOLDER = join(ROOT, 'classroom', 'store', 'migrations');

const migrations = (): string[] =>
  readdirSync(FOLDER)
    .filter((name) => /^\d+-.*\.sql$/.test(name))
    .sort();

const pragma = (sqlite: DatabaseSync, name: string): number =>
  Number(sqlite.prepare(`PRAGMA ${name}`).get()?.[name]);

/** Returns the schema's version, or 0 for an empty file. Throws if this release cannot open it. */
export function versionOf(sqlite: DatabaseSync, path: string): number {
  const isEmpty = pragma(sqlite, 'schema_version') === 0;
  if (!isEmpty && pragma(sqlite, 'application_id') !== APPLICATION_ID) {
    throw new HotloopError('input', `${path} is not a Hotloop classroom.`);
  }
  const version = pragma(sqlite, 'user_version');
  if (version > migrations().length) {
    throw new HotloopError('setup', `${path} was written by a later Hotloop. Upgrade to open it.`);
  }
  return version;
}

export function migrate(sqlite: DatabaseSync, path: string): void {
  const version = versionOf(sqlite, path);
  const names = migrations();
  if (version === names.length) return;
  const copy = `${path}.version-${version}`;
  if (version > 0 && !existsSync(copy)) sqlite.prepare('VACUUM INTO ?').run(copy);
  sqlite.exec('BEGIN IMMEDIATE');
  for (const name of names.slice(version)) sqlite.exec(readFileSync(join(FOLDER, name), 'utf8'));
  sqlite.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${names.length}`);
  sqlite.exec('COMMIT');
}
