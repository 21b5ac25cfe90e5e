import Papa from 'papaparse';
import type { ResultsDocument } from './document.ts';

/** Google Benchmark's own columns, in its order. Ours and the counters follow. */
const COLUMNS = [
  ...['name', 'iterations', 'real_time', 'cpu_time', 'time_unit', 'bytes_per_second'],
  ...['items_per_second', 'label', 'error_occurred', 'error_message'],
];
const OMITTED = /^(family_index|per_family_instance_index|run_name|run_type|repetition\w+)$/;

export function resultsCsv({ benchmarks }: ResultsDocument): string {
  const rows = benchmarks.filter(({ run_type }) => run_type === 'iteration');
  const others = rows.flatMap((row) => Object.keys(row)).filter((name) => !OMITTED.test(name));
  const fields = [...new Set([...COLUMNS, ...others])];
  const cells = rows.map((row) =>
    fields.map((name) => (Object.hasOwn(row, name) ? row[name] : '')),
  );
  return csvText([fields, ...cells]);
}

/** A name or a label that starts like a formula must stay text in a spreadsheet. */
export function csvText(rows: unknown[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@\t\r]/ })}\r\n`;
}
