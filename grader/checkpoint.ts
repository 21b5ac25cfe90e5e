// Keeps a batch's grades on disk until the batch is whole, so that it can resume after any stop.
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { HotloopError } from '../engine/errors.ts';
import type { Grade } from '../engine/grade/grade.ts';

const SQLITE_BUSY = 5;

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The name of a batch's checkpoint. `terms` is all that must be the same for a batch to resume. */
export const checkpointName = (terms: unknown): string =>
  `unfinished-${sha256(JSON.stringify(terms)).slice(0, 16)}.sqlite`;

/** Grades by their source. The file stays locked until it is closed, or the process ends. */
export class Checkpoint {
  readonly #path: string;
  readonly #db: DatabaseSync;

  constructor(path: string) {
    this.#path = path;
    this.#db = new DatabaseSync(path);
    try {
      this.#db.exec(`
        PRAGMA locking_mode = EXCLUSIVE;
        BEGIN EXCLUSIVE;
        CREATE TABLE IF NOT EXISTS grades (source_hash TEXT PRIMARY KEY, grade TEXT NOT NULL);
        COMMIT`);
    } catch (error) {
      this.#db.close();
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      throw new HotloopError('input', `This class is being graded already: ${path} is in use.`);
    }
  }

  get size(): number {
    return Number(this.#db.prepare('SELECT count(*) AS size FROM grades').get()?.size);
  }

  get(source: string): Grade | undefined {
    const row = this.#db
      .prepare('SELECT grade FROM grades WHERE source_hash = ?')
      .get(sha256(source));
    return row && JSON.parse(String(row.grade));
  }

  add(source: string, grade: Grade): void {
    this.#db.prepare('INSERT INTO grades VALUES (?, ?)').run(sha256(source), JSON.stringify(grade));
  }

  close({ isFinished }: { isFinished: boolean }): void {
    this.#db.close();
    if (!isFinished) return;
    // A process that was killed leaves SQLite's journal behind.
    for (const suffix of ['-journal', '']) rmSync(this.#path + suffix, { force: true });
  }
}
