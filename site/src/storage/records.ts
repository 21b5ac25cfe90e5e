import type * as z from 'zod/mini';

/** One versioned JSON value in the browser's local storage. docs/formats.md lists them. */
export class StoredRecord<Value> {
  readonly #key: string;
  readonly #schema: z.ZodMiniType<Value>;
  /** Stands in for the stored value while storage is blocked or full. */
  #unsaved: Value | undefined;

  constructor(name: string, schema: z.ZodMiniType<Value>) {
    this.#key = `hotloop/${name}`;
    this.#schema = schema;
  }

  /** What follows the prefix in the name of each record that has it. */
  static namesUnder(prefix: string): string[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`hotloop/${prefix}`));
      return keys
        .map((key) => key.slice(`hotloop/${prefix}`.length))
        .filter((n) => !n.includes('#'));
    } catch {
      return [];
    }
  }

  read(): Value | undefined {
    try {
      return this.#unsaved ?? this.#schema.parse(JSON.parse(localStorage.getItem(this.#key) ?? ''));
    } catch {
      return undefined;
    }
  }

  /** Stores a value, or with none removes it. Returns whether the browser allowed that. */
  write(value: Value | undefined): boolean {
    try {
      this.#unsaved = undefined;
      // What cannot be read may be from a later release, so it is set aside and never destroyed.
      const before = localStorage.getItem(this.#key);
      if (before !== null && this.read() === undefined) {
        localStorage.setItem(`${this.#key}#unreadable`, before);
      }
      if (value === undefined) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify(value));
      return true;
    } catch {
      this.#unsaved = value;
      return false;
    }
  }

  /** Calls back when another tab changes the record. */
  watch(changed: () => void): void {
    addEventListener('storage', ({ key }) => {
      if (key === this.#key) changed();
    });
  }
}
