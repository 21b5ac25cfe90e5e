// How a counter is worded. The end of its name gives its unit.
import { formatBytes, formatNumber, formatQuantity, formatTime, type Labels } from './format.ts';

/** 99.9 for `p99.9_ns`, as `hotloop::Latencies` names them. */
export function percentileOf(name: string): number | undefined {
  const percent = Number(name.match(/^p(\d+(?:\.\d+)?)_ns$/)?.[1]);
  return percent <= 100 ? percent : undefined;
}

export function formatPercentile(percent: number): string {
  return percent === 100 ? 'worst' : `p${percent}`;
}

export function counterLabel(name: string, { counters = {} }: Labels): string {
  if (Object.hasOwn(counters, name)) return counters[name] ?? name;
  if (name === 'allocated_bytes') return 'Bytes allocated';
  const percent = percentileOf(name);
  return percent === undefined ? name : `${formatPercentile(percent)} latency`;
}

export function formatCounter(name: string, value: number): string {
  if (name.endsWith('_ns')) return formatTime(value);
  if (name.endsWith('_bytes')) return formatBytes(value);
  return name.endsWith('_percent') ? `${formatNumber(value)}%` : formatQuantity(value);
}
