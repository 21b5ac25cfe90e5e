import type { Manifest } from '../manifest/lab.ts';
import type { Estimate } from '../measure/statistics.ts';

/** The labels and units that a lab's manifest gives its results. A pasted file has none. */
export type Labels = Partial<Pick<Manifest, 'argument' | 'item' | 'counters' | 'simulation'>>;

/** Three significant figures, which is as many as a timing deserves. */
export function formatNumber(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function withPrefix(value: number, step: number, units: string[]): string {
  let scaledValue = value;
  for (const unit of units.slice(0, -1)) {
    // Compare after rounding, or 999.7 ns would be shown as 1,000 ns.
    if (!(Math.abs(Number(scaledValue.toPrecision(3))) >= step)) {
      return `${formatNumber(scaledValue)}${unit}`;
    }
    scaledValue /= step;
  }
  return `${formatNumber(scaledValue)}${units.at(-1)}`;
}

export function formatTime(ns: number): string {
  return withPrefix(ns, 1000, [' ns', ' µs', ' ms', ' s']);
}

export function formatQuantity(value: number): string {
  return withPrefix(value, 1000, ['', 'k', 'M', 'G', 'T']);
}

/** Formats an argument without rounding: 65536 is "64 Ki", but 65537 is "65,537". */
function exactly(value: number, units: string[]): string {
  const power = units.findLastIndex((_, i) => value !== 0 && value % 1024 ** i === 0);
  const index = Math.max(power, 0);
  return `${(value / 1024 ** index).toLocaleString('en')}${units[index]}`;
}

/** To three figures, as in "48 KiB" or "1.25 MiB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${formatNumber(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

export function formatArgument(value: number, labels: Labels): string {
  const unit = labels.argument?.unit;
  if (unit === 'percent') return `${value}%`;
  if (unit === 'bytes') return exactly(value, [' B', ' KiB', ' MiB', ' GiB']);
  return value < 65_536 || value % 1000 === 0
    ? value.toLocaleString('en')
    : exactly(value, ['', ' Ki', ' Mi', ' Gi']);
}

/** With as many decimals as suit `like`, so that an interval's ends match its middle. */
export function formatRatio(ratio: number, like = ratio): string {
  const digits = like < 0.1 ? 3 : like < 2.5 ? 2 : Number(like < 20);
  const fixed = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${ratio.toLocaleString('en', fixed)}x`;
}

export function formatRatioInterval({ value, low, high }: Estimate): string {
  return `${formatRatio(low, value)} to ${formatRatio(high, value)}`;
}

export function formatThreads(count: number): string {
  return count === 1 ? '1 thread' : `${count} threads`;
}
