import { describeEvidence, type Judgement } from '../engine/course/claims.ts';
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

const BAR_WIDTH = 16;

/** In eighths of a character. */
function bar(share: number): string {
  const eighths = Math.max(Math.round(share * BAR_WIDTH * 8), 1);
  return '█'.repeat(Math.floor(eighths / 8)) + ' ▏▎▍▌▋▊▉'.charAt(eighths % 8).trim();
}

/** Puts the bars after the figures that they stand for, which are in the second column. */
function withBars({ columns, rows, sizes }: Table): Table {
  if (!sizes || rows.length < 2) return { columns, rows };
  const largest = Math.max(...sizes);
  return {
    columns: columns.toSpliced(2, 0, { title: '', numeric: false }),
    rows: rows.map((row, i) => (sizes[i] ? row.toSpliced(2, 0, bar(sizes[i] / largest)) : row)),
  };
}

export function printTable(table: Table): void {
  console.log(tableText(table, process.stdout.columns));
}

export function tableText(table: Table, mostWidth = Infinity): string {
  const { columns, rows } = withBars(table);
  const all = [columns.map(({ title }) => title), ...rows].map((row) =>
    row.map((cell) => terminalText(cell).replaceAll('\n', ' ')),
  );
  const isSkip = (row: string[], i: number): boolean => i > 0 && row.length < columns.length;
  const widths = columns.map((_, i) =>
    Math.max(...all.map((row) => (isSkip(row, i) ? 0 : (row[i]?.length ?? 0)))),
  );
  const line = (row: string[], part: number[]): string =>
    part
      .map((i) => (row[i] ?? '')[columns[i]?.numeric ? 'padStart' : 'padEnd'](widths[i] ?? 0))
      .join('  ')
      .trimEnd();

  // Columns that would wrap go in another table below, with the names again.
  const parts = [[0]];
  for (const i of [...columns.keys()].slice(1)) {
    const last = parts.at(-1) ?? [];
    const width = [...last, i].reduce((sum, one) => sum + (widths[one] ?? 0) + 2, -2);
    if (last.length > 2 && width > (mostWidth || Infinity)) parts.push([0, i]);
    else last.push(i);
  }
  return parts.map((part) => all.map((row) => line(row, part)).join('\n')).join('\n\n');
}

/** Pairs of a heading and a text, lined up. */
export function printFacts(facts: [string, string][]): void {
  const width = Math.max(...facts.map(([heading]) => heading.length));
  for (const [heading, text] of facts)
    console.log(terminalText(`${heading.padEnd(width)}  ${text}`));
}

export function printJudgements(judgements: Judgement[]): void {
  printFacts(judgements.map((one) => [one.status, `${one.says} ${describeEvidence(one)}`]));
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
