import { type Diagnostic, type Failure, HotloopError, TRY_NATIVE } from '../errors.ts';
import { projectPath, type SourceFile } from '../source/project.ts';
import { typographyErrors } from '../source/typography.ts';
import type { Target } from '../target.ts';

const MESSAGE = /^(?:(.+?):(\d+):(?:(\d+):)? )?(fatal error|error|warning|note): (.*)$/;
/** GCC names the line that led into a header before the error, where Clang adds a note after it. */
const ORIGIN =
  /^(?:In file included from |\s+from )?(.+?):(\d+)(?::(\d+))?[:,](?:\s+required .*)?$/;

type Place = Pick<Diagnostic, 'file' | 'line' | 'column'>;

/**
 * Reads Clang's or GCC's output. An error inside a library header is placed on the user's line that
 * caused it, because that is the line that they can change.
 */
export function parseDiagnostics(log: string, files: SourceFile[]): Diagnostic[] {
  const placeOf = ([, path = '', line, column]: RegExpMatchArray): Place | undefined => {
    const file = projectPath(path);
    if (!files.some(({ name }) => name === file)) return undefined;
    return { file, line: Number(line), ...(column ? { column: Number(column) } : {}) };
  };

  const diagnostics: Diagnostic[] = [];
  let origin: Place | undefined;
  let isPlaced = true;
  for (const text of log.split('\n')) {
    // A quoted line of source may look like anything.
    if (/^\s*\d* \|/.test(text)) continue;
    const match = text.match(MESSAGE);
    if (!match) {
      const trail = text.match(ORIGIN);
      origin = (trail && placeOf(trail)) ?? origin;
      continue;
    }
    const place = placeOf(match);
    const last = diagnostics.at(-1);
    if (match[4] !== 'note') {
      const severity = match[4] === 'warning' ? 'warning' : 'error';
      const message = (match[5] ?? '').replace(/ \[-W[^\]]+\]$/, '');
      diagnostics.push({ severity, message, ...(place ?? origin) });
      isPlaced = place !== undefined;
    } else if (last && place && !isPlaced) {
      Object.assign(last, place);
      isPlaced = true;
    }
    origin = undefined;
  }
  return diagnostics;
}

export function compileError(log: string, found: Diagnostic[], files: SourceFile[]): HotloopError {
  const errors = found.filter(({ severity }) => severity === 'error');
  const typography = typographyErrors(files);
  // If an error is on a line with a look-alike character, the compiler's own errors only mislead.
  const isTypography = typography.some((one) =>
    errors.some(({ file, line }) => file === one.file && line === one.line),
  );
  const diagnostics = isTypography ? typography : found;
  const first = isTypography ? typography[0] : errors[0];
  const place = first?.file ? { file: first.file, line: first.line } : {};
  const message = first?.message ?? (log.trim().split('\n')[0] || 'The compiler failed.');
  return new HotloopError('compile', message, { ...place, diagnostics, log });
}

export function linkError(log: string, target: Target): HotloopError {
  const find = (pattern: RegExp): string | undefined => log.match(pattern)?.[1];
  const missing = find(/undefined symbol: (.+)/) ?? find(/undefined reference to [`'](.+)'/);
  const twice = find(/duplicate symbol: (.+)/) ?? find(/multiple definition of [`'](.+?)'/);
  // A bare name is a C function or a global variable, and the former is usually the system's.
  const mayBeSystemCall = target === 'wasm' && missing !== undefined && /^\w+$/.test(missing);
  let message = find(/error: (.+)/) ?? 'The linker failed.';
  let code: Failure['code'];
  if (twice) {
    message = `${twice} is defined more than once.`;
    if (/^(main|__main_\w+|__original_main)$/.test(twice)) code = 'duplicate-main';
  } else if (missing) {
    message = `${missing} is declared and used, but never defined.`;
    if (!mayBeSystemCall) code = 'undefined-symbol';
  }
  if (mayBeSystemCall) {
    message +=
      ' If it belongs to the operating system, the sandbox does not offer it: there is no file system,' +
      ` network or JavaScript here. ${TRY_NATIVE}`;
  }
  if (/maximum memory too small|initial heap too large/.test(log)) {
    return new HotloopError('memory', `The global arrays do not fit in memory. ${TRY_NATIVE}`, {
      log,
    });
  }
  return new HotloopError('link', message, { code, log });
}
