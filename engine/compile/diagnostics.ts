import { type Diagnostic, HotloopError } from '../errors.ts';

const MESSAGE = /^(.+?):(\d+):(?:(\d+):)? (fatal error|error|warning|note): (.*)$/;
/** GCC names the line that led into a header before the error, where Clang adds a note after it. */
const ORIGIN =
  /^(?:In file included from |\s+from )?(.+?):(\d+)(?::(\d+))?[:,](?:\s+required .*)?$/;

type Place = Pick<Diagnostic, 'file' | 'line' | 'column'>;

function placeOf([, file, line, column]: RegExpMatchArray, ownFiles: string[]): Place | undefined {
  const name = file?.replace(/^\.?\//, '');
  if (name === undefined || !ownFiles.includes(name)) return undefined;
  return { file: name, line: Number(line), ...(column ? { column: Number(column) } : {}) };
}

/**
 * Reads Clang's or GCC's output. An error inside a library header is placed on the user's line that
 * caused it, because that is the line that they can change.
 */
export function parseDiagnostics(log: string, ownFiles: string[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let origin: Place | undefined;
  for (const text of log.split('\n')) {
    const match = text.match(MESSAGE);
    if (!match) {
      const trail = text.match(ORIGIN);
      origin = (trail && placeOf(trail, ownFiles)) ?? origin;
      continue;
    }
    const place = placeOf(match, ownFiles);
    const last = diagnostics.at(-1);
    if (match[4] !== 'note') {
      const severity = match[4] === 'warning' ? 'warning' : 'error';
      diagnostics.push({ severity, message: match[5] ?? '', ...(place ?? origin) });
    } else if (last && place && (!last.file || /requested here/.test(text))) {
      if (!last.file || last.column === undefined) Object.assign(last, place);
    }
    origin = undefined;
  }
  return diagnostics;
}

export function compileError(log: string, ownFiles: string[]): HotloopError {
  const diagnostics = parseDiagnostics(log, ownFiles);
  const first = diagnostics.find(({ severity }) => severity === 'error');
  const place = first?.file ? { file: first.file, line: first.line } : {};
  const message = first?.message ?? (log.trim().split('\n')[0] || 'The compiler failed.');
  return new HotloopError('compile', message, { ...place, diagnostics, log });
}

export function linkError(log: string): HotloopError {
  const find = (pattern: RegExp): string | undefined => log.match(pattern)?.[1];
  const missing = find(/undefined symbol: (.+)/) ?? find(/undefined reference to [`'](.+)'/);
  const twice = find(/duplicate symbol: (.+)/) ?? find(/multiple definition of [`'](.+?)'/);
  let message = find(/error: (.+)/) ?? 'The linker failed.';
  if (missing) message = `${missing} is declared and used, but never defined.`;
  if (twice) message = `${twice} is defined more than once.`;
  return new HotloopError('link', message, { log });
}
