// What a program is given when it runs. None of it affects the build.
import { HotloopError } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';

export interface DataFile {
  /** The path by which the program opens it, with forward slashes. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ProgramInputs {
  /** The arguments of `main`, after the program's name. */
  args?: string[];
  data?: DataFile[];
  /** Picks benchmarks, as Google Benchmark's `--benchmark_filter` does. */
  filter?: string;
}

/** The filter is not an argument, because the program may read its arguments itself. */
export function environmentFor({ filter }: ProgramInputs): Record<string, string> {
  return filter === undefined ? {} : { BENCHMARK_FILTER: filter };
}

export function dataBytes(data: DataFile[]): number {
  return data.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

export function isWithinDataLimits(count: number, bytes: number): boolean {
  return count <= LIMITS.dataFiles && bytes <= LIMITS.dataBytes;
}

export const DATA_LIMITS = `${LIMITS.dataFiles} files and ${LIMITS.dataBytes / MIB} MiB in all`;

/** Refuses data files that are too many or too large, before anyone reads them. */
export function requireWithinDataLimits(count: number, bytes: number): void {
  if (isWithinDataLimits(count, bytes)) return;
  throw new HotloopError('input', `The data files are past the limit of ${DATA_LIMITS}.`);
}

export function requireValidArguments(args: string[] = []): void {
  if (args.some((arg) => arg.includes('\0'))) {
    throw new HotloopError('input', 'An argument cannot hold a null character.');
  }
  if (new TextEncoder().encode(args.join(' ')).length > LIMITS.argumentBytes) {
    const limit = `${LIMITS.argumentBytes / 1024} KiB`;
    throw new HotloopError('input', `The arguments are longer than the limit of ${limit}.`);
  }
}
