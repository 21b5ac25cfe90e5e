// SQLite, behind tagged templates: whatever is put in one is a parameter, and never part of the SQL.
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { migrate } from './migrate.ts';

const [FULL, INPUT_OUTPUT] = [13, 10];

/** SQLite's code for an error, without the detail in its upper bits. */
export function sqliteCode(error: unknown): number | undefined {
  const code = (error as { errcode?: number } | undefined)?.errcode;
  return code === undefined ? undefined : code & 0xff;
}

export const isDiskError = (error: unknown): boolean =>
  [FULL, INPUT_OUTPUT].includes(sqliteCode(error) ?? 0);

export class Database {
  readonly sqlite: DatabaseSync;
  /** The clock of everything that is stored. */
  readonly now: () => number;
  readonly #statements = new WeakMap<TemplateStringsArray, StatementSync>();

  constructor(path: string, now: () => number = Date.now) {
    this.now = now;
    this.sqlite = new DatabaseSync(path, { timeout: 5000 });
    try {
      migrate(this.sqlite, path);
      // A receipt promises that the submission is on the disk, so each commit waits for that.
      this.sqlite.exec(
        'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON',
      );
    } catch (error) {
      this.sqlite.close();
      throw error;
    }
  }

  get<Row>(sql: TemplateStringsArray, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: TemplateStringsArray, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  /** The one number that a query gives, or 0 if it gives none. */
  number(sql: TemplateStringsArray, ...values: SQLInputValue[]): number {
    return Number(Object.values(this.#prepared(sql).get(...values) ?? {})[0] ?? 0);
  }

  /** Returns the row id of what it inserted. */
  run(sql: TemplateStringsArray, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).lastInsertRowid);
  }

  /** All of `work` is stored, or none. Inside another transaction it is part of that one. */
  transaction<Result>(work: () => Result): Result {
    if (this.sqlite.isTransaction) return work();
    this.sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.sqlite.exec('COMMIT');
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.sqlite.isTransaction) this.sqlite.exec('ROLLBACK');
      throw error;
    }
  }

  /** Empties the write-ahead log, where what was deleted would otherwise linger. */
  truncateLog(): void {
    this.sqlite.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.sqlite.close();
  }

  #prepared(sql: TemplateStringsArray): StatementSync {
    const statement = this.#statements.get(sql) ?? this.sqlite.prepare(sql.join('?'));
    this.#statements.set(sql, statement);
    return statement;
  }
}
