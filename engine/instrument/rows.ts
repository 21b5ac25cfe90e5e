// The lines and functions that the models count for. An instrumented module knows each by number.

import { unescaped } from '../inspect/ir.ts';
import { projectPath } from '../source/project.ts';

/** One of the user's lines, or a function. A function of the library has no file. */
export interface Row {
  function?: string;
  file?: string;
  line?: number;
}

/** Two rows' numbers. Library code has no line of its own, and takes its caller's as it runs. */
export interface Place {
  line: number;
  function: number;
}

/** wasm-kernels/runtime/explain/support.h has the same two, and keeps a row's number in 16 bits. */
export const NO_LINE = 0;
const NO_FUNCTION = 1;
const MAX_ROWS = 2 ** 15;

/** The name of the custom section in which a module carries its rows, as JSON. */
export const ROWS_SECTION = 'hotloop.rows';

export class Rows {
  readonly all: Row[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(first: Row[] = [{}, { function: '(others)' }]) {
    for (const row of first) this.number(row);
  }

  number(row: Row): number {
    const key = JSON.stringify(row);
    if (!this.#numbers.has(key) && this.all.length < MAX_ROWS) {
      this.#numbers.set(key, this.all.push(row) - 1);
    }
    return this.#numbers.get(key) ?? (row.function === undefined ? NO_LINE : NO_FUNCTION);
  }
}

/** Reads a unit's debug metadata. `find` takes the number of a location, or of a function. */
export class PlaceFinder {
  readonly #nodes: Map<string | undefined, string | undefined>;
  readonly #ownFiles: string[];
  readonly #rows: Rows;
  readonly #found = new Map<string | undefined, Place>();

  constructor(ir: string, ownFiles: string[], rows: Rows) {
    this.#nodes = new Map([...ir.matchAll(/^!(\d+) = (.*)$/gm)].map(([, id, node]) => [id, node]));
    this.#ownFiles = ownFiles;
    this.#rows = rows;
  }

  find(id: string | undefined): Place {
    const place = this.#found.get(id) ?? this.#walkOut(id);
    this.#found.set(id, place);
    return place;
  }

  /** Goes out through inlined calls, to the first that is in one of the user's own functions. */
  #walkOut(id: string | undefined): Place {
    const owner = this.#functionOf(id);
    const file = projectPath(this.#text(this.#field(owner, 'file'), 'filename'));
    const name = this.#text(owner, 'name');
    if (this.#ownFiles.includes(file)) {
      const start = Number(this.#field(owner, 'line') ?? 0);
      const line = Number(this.#field(id, 'line') ?? 0) || start;
      return {
        line: line > 0 ? this.#rows.number({ file, line }) : NO_LINE,
        function: this.#rows.number({ function: brief(name), file, line: start }),
      };
    }
    const caller = this.#field(id, 'inlinedAt');
    if (caller !== undefined) return this.find(caller);
    const bare = name.replace(/(?<!operator<?)<.*/, '');
    return { line: NO_LINE, function: bare ? this.#rows.number({ function: bare }) : NO_FUNCTION };
  }

  /** Whether the optimiser merged this location from several, and so left it with no line. */
  isVague(id: string | undefined): boolean {
    return id === undefined || this.#field(id, 'line') === '0';
  }

  #functionOf(id: string | undefined): string | undefined {
    const isFunction = id === undefined || this.#nodes.get(id)?.includes('!DISubprogram(');
    return isFunction ? id : this.#functionOf(this.#field(id, 'scope'));
  }

  #field(id: string | undefined, name: string): string | undefined {
    return this.#nodes.get(id)?.match(new RegExp(`\\b${name}: !?(\\d+)`))?.[1];
  }

  #text(id: string | undefined, name: string): string {
    return unescaped(this.#nodes.get(id)?.match(new RegExp(`\\b${name}: "(.*?)"`))?.[1] ?? '');
  }
}

const LONGEST_NAME = 48;

function brief(name: string): string {
  const tidy = name.replaceAll('std::__2::', 'std::').replace(/(?<=<|, )&/g, '');
  return tidy.length > LONGEST_NAME ? tidy.replace(/(?<!operator<?)<.*/, '<…>') : tidy;
}
