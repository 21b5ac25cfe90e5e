// The shape of the modelled caches.
import { HotloopError } from '../errors.ts';
import { MIB } from '../limits.ts';
import { formatBytes } from '../report/format.ts';

export interface Geometry {
  /** From L1 outwards. */
  caches: { bytes: number; ways: number }[];
  line_bytes: number;
  /** Measured on /machine/, reported by the operating system, given by the user, or typical. */
  source: 'measured' | 'system' | 'given' | 'typical';
}

const TYPICAL_SIZES = [32 * 1024, MIB, 8 * MIB];
const MIN_WAYS = 8;
const [SMALLEST, LARGEST] = [4096, 256 * MIB];

/** Falls back to typical sizes if given one level, which is more likely a failed measurement. */
export function geometryOf(
  sizes: number[] = [],
  lineBytes = 64,
  source: Geometry['source'] = 'typical',
): Geometry {
  if (sizes.length < 2) return geometryOf(TYPICAL_SIZES);
  const line_bytes = lineBytes >= 128 ? 128 : 64;
  const caches = sizes.slice(0, TYPICAL_SIZES.length).map((size) => {
    const lines = Math.min(Math.max(size, SMALLEST), LARGEST) / line_bytes;
    // The number of sets is a power of two, so a size that is not one has more ways.
    const sets = 2 ** Math.floor(Math.log2(lines / MIN_WAYS));
    const ways = Math.floor(lines / sets);
    return { bytes: sets * ways * line_bytes, ways };
  });
  return { caches, line_bytes, source };
}

/** Reads a list such as "32K,1M,8M". */
export function parseGeometry(text: string): Geometry {
  const sizes = text.split(',').map((size) => {
    const [, count, unit = ''] = size.match(/^(\d+(?:\.\d+)?)([KM])(?:i?B)?$/i) ?? [];
    return Number(count) * (unit.toUpperCase() === 'K' ? 1024 : MIB);
  });
  const isSound = (size: number, i: number): boolean =>
    size >= SMALLEST && size <= LARGEST && size > (sizes[i - 1] ?? 0);
  if (sizes.length < 2 || sizes.length > 3 || !sizes.every(isSound)) {
    const advice = 'Give two or three growing sizes from 4K to 256M, such as 32K,1M,8M.';
    throw new HotloopError('input', `“${text.slice(0, 80)}” is not a list of caches. ${advice}`);
  }
  return geometryOf(sizes, 64, 'given');
}

export function describeGeometry({ caches, line_bytes, source }: Geometry): string {
  const whose = {
    measured: 'as measured on this machine',
    system: "as this computer's system reports",
    given: 'as given',
    typical: 'which are typical',
  }[source];
  const levels = caches.map(({ bytes }, i) => `L${i + 1} ${formatBytes(bytes)}`).join(', ');
  return `${levels} and ${line_bytes}-byte lines, ${whose}`;
}
