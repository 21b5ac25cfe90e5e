import { type Diagnostic, type Failure, toFailure } from '../engine/errors.ts';
import { SCHEMA_VERSION } from '../engine/report/document.ts';
import type { Table } from '../engine/report/table.ts';
import { SetupError } from './setup/processes.mjs';
import { showStatus } from './setup/progress.mjs';

export function printJson(document: object): void {
  console.log(JSON.stringify({ schema_version: SCHEMA_VERSION, ...document }, null, 2));
}

/** A program's own text must not steer the terminal, so its control characters are shown. */
export function terminalText(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === '\r' ? '' : '\uFFFD'));
}

export function printTable({ columns, rows }: Table): void {
  const all = [columns.map(({ title }) => title), ...rows].map((row) =>
    row.map((cell) => terminalText(cell).replaceAll('\n', ' ')),
  );
  const isSkip = (row: string[], i: number): boolean => i > 0 && row.length < columns.length;
  const widths = columns.map((_, i) =>
    Math.max(...all.map((row) => (isSkip(row, i) ? 0 : (row[i]?.length ?? 0)))),
  );
  for (const row of all) {
    const cells = row.map((cell, i) =>
      columns[i]?.numeric ? cell.padStart(widths[i] ?? 0) : cell.padEnd(widths[i] ?? 0),
    );
    console.log(cells.join('   ').trimEnd());
  }
}

export function showProgress(title: string, done: number): void {
  const filled = Math.round(done * 24);
  showStatus(`${title} ${'█'.repeat(filled)}${'░'.repeat(24 - filled)} ${Math.round(done * 100)}%`);
}

const placeOf = ({ file, line }: Pick<Failure, 'file' | 'line'>): string =>
  file && line ? `${file}:${line}: ` : '';

export function printDiagnostics(diagnostics: Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    const { severity, message } = diagnostic;
    console.error(terminalText(`${placeOf(diagnostic)}${severity}: ${message}`));
  }
}

/** Reports an error and returns the exit status: 1 if the user's code failed, otherwise 2. */
export function reportError(error: unknown, json: boolean): number {
  const failure: Failure =
    error instanceof SetupError ? { kind: 'setup', message: error.message } : toFailure(error);
  showStatus('');
  if (json) printJson({ ...(error as { partial?: object }).partial, error: failure });
  if (failure.kind === 'internal') console.error(error);
  if (failure.log && ['compile', 'link'].includes(failure.kind)) {
    console.error(terminalText(failure.log));
  }
  console.error(terminalText(`${placeOf(failure)}${failure.message}`));
  return ['input', 'setup', 'internal'].includes(failure.kind) ? 2 : 1;
}
