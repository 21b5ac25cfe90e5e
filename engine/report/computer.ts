// A computer, as the `context` of a results document describes it. The names are Google
// Benchmark's where it has one.
import type { Machine } from '../measure/results.ts';
import { formatBytes } from './format.ts';

export interface Cache {
  /** "Data", "Instruction" or "Unified". */
  type: string;
  level: number;
  size: number;
  num_sharing?: number;
}

export interface Computer {
  cpu: string;
  /** As `uname -m` gives it. */
  architecture: string;
  system: string;
  virtual?: boolean;
  num_cpus: number;
  physical_cores?: number;
  caches: Cache[];
  cache_line_size?: number;
  governor?: string;
  /** Over the last 1, 5 and 15 minutes. */
  load_avg: number[];
}

export function dataCaches({ caches }: Computer): Cache[] {
  return caches.filter(({ type }) => type !== 'Instruction');
}

const NO_EVENTS: Record<NonNullable<Machine['eventsProblem']>, string> = {
  off: 'Not asked for.',
  forbidden:
    'The kernel does not let this user read them. Outside a container, ' +
    '`sudo sysctl kernel.perf_event_paranoid=2` allows it.',
  absent: 'The kernel has no hardware counters to give, which is usual in a virtual machine.',
  system: 'Hotloop reads hardware counters only on Linux.',
};

/** The computer's description, as pairs of a heading and its text. */
export function computerLines(computer: Computer, machine?: Machine): [string, string][] {
  const { cpu, architecture, system, num_cpus: logical, physical_cores: physical } = computer;
  const cores = physical && physical < logical ? `${physical} cores, ${logical} threads` : '';
  const caches = dataCaches(computer).map(({ level, size }) => `L${level} ${formatBytes(size)}`);
  if (computer.cache_line_size) caches.push(`lines of ${formatBytes(computer.cache_line_size)}`);
  const governor = computer.governor ?? 'not reported';
  const varies = computer.governor && governor !== 'performance' ? ', so the clock may vary' : '';
  const lines: [string, string][] = [
    ['Processor', `${cpu}, ${cores || `${logical} cores`}, ${architecture}`],
    ['System', `${system}${computer.virtual ? ', virtual' : ''}; load ${computer.load_avg[0]}`],
    ['Caches', caches.join(', ') || 'not reported'],
    ['Governor', governor + varies],
  ];
  if (!machine) return lines;
  const { pinned = [], eventsProblem } = machine;
  return [
    ...lines,
    ['Threads', pinned.length > 0 ? `pinned to processors ${pinned.join(', ')}` : 'not pinned'],
    ['Counters', eventsProblem ? NO_EVENTS[eventsProblem] : 'user mode, benchmark threads only'],
  ];
}
