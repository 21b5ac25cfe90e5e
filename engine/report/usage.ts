// What a native run can add to the time: CPU time, and the kernel's counts of events.
import { type MeasuredRow, measuredRows, type Results } from '../measure/results.ts';
import { formatNumber, formatTime, type Labels } from './format.ts';
import { type Table, workUnit } from './table.ts';

const EVENT_TITLES: Record<string, string> = {
  cycles: 'Cycles',
  instructions: 'Instructions',
  branch_misses: 'Branch misses',
  l1d_misses: 'L1 misses',
  cache_misses: 'Cache misses',
  page_faults: 'Page faults',
};

/** Undefined for WebAssembly, which can measure none of it. */
export function usageTable(results: Results, labels: Labels = {}): Table | undefined {
  const rows = measuredRows(results.rows).filter(({ typical }) => typical.cpuNs !== undefined);
  if (rows.length === 0 || labels.simulation) return undefined;
  const unit = workUnit(rows, labels);
  const perUnit = (row: MeasuredRow, total = Number.NaN): number =>
    (total / row.typical.iterations) * (unit.time(row).value / row.time.value);
  const event = ({ typical }: MeasuredRow, name: string): number =>
    typical.events?.[name] ?? Number.NaN;

  type Column = [title: string, of: (row: MeasuredRow) => number, format: (n: number) => string];
  const candidates: Column[] = [
    ['Thread CPU', (row) => perUnit(row, row.typical.cpuNs), formatTime],
    ['Process CPU', (row) => perUnit(row, row.typical.processNs), formatTime],
    ['Cores busy', ({ typical }) => (typical.processNs ?? 0) / typical.wallNs, (n) => n.toFixed(1)],
    ['IPC', (row) => event(row, 'instructions') / event(row, 'cycles'), formatNumber],
    ...Object.entries(EVENT_TITLES).map(
      ([name, title]): Column => [title, (row) => perUnit(row, event(row, name)), formatNumber],
    ),
  ];
  const columns = candidates.filter(([, of]) => rows.some((row) => of(row) > 0));
  return {
    columns: [
      { title: `Per ${unit.name}`, numeric: false },
      ...columns.map(([title]) => ({ title, numeric: true })),
    ],
    rows: rows.map((row) => [
      row.point.name,
      ...columns.map(([, of, format]) => (Number.isFinite(of(row)) ? format(of(row)) : '')),
    ]),
  };
}
