// Text and tables for a terminal, or for a plain-text report.
import stringWidth from 'string-width';
import type { Table } from './table.ts';

/** Replaces control characters, so that a program's text cannot send commands to the terminal. */
export function terminalText(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === '\r' ? '' : '\uFFFD'));
}

const BAR_WIDTH = 16;

/** A bar's length is exact to an eighth of a character. */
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
    // A skipped row is short, and has its reason in place of the figures.
    rows: rows.map((row, i) =>
      row.length < columns.length
        ? row
        : row.toSpliced(2, 0, sizes[i] ? bar(sizes[i] / largest) : ''),
    ),
  };
}

/** Pads by the columns that the text takes up, which for Chinese or an accent is not its length. */
function pad(text: string, width: number, alignRight = false): string {
  const spaces = ' '.repeat(Math.max(width - stringWidth(text), 0));
  return alignRight ? spaces + text : text + spaces;
}

export function tableText(table: Table, mostWidth = Infinity): string {
  const { columns, rows } = withBars(table);
  const all = [columns.map(({ title }) => title), ...rows].map((row) =>
    row.map((cell) => terminalText(cell).replaceAll('\n', ' ')),
  );
  const isSkip = (row: string[], i: number): boolean => i > 0 && row.length < columns.length;
  const widths = columns.map((_, i) =>
    Math.max(...all.map((row) => (isSkip(row, i) ? 0 : stringWidth(row[i] ?? '')))),
  );
  const line = (row: string[], part: number[]): string =>
    part
      .map((i) => pad(row[i] ?? '', widths[i] ?? 0, columns[i]?.numeric))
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
