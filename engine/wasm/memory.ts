import { HotloopError } from '../errors.ts';
import { LIMITS, MIB } from '../limits.ts';

const PAGE_BYTES = 64 * 1024;
const SMALLEST_BYTES = 128 * MIB;

/** How a module imports its memory: the names "env" and "memory", then "a shared memory". */
const MEMORY_IMPORT = [...new TextEncoder().encode('\x03env\x06memory\x02\x03')];

/** The pages that a module needs at its start, for its globals. JavaScript has no API for this. */
function initialPages(module: Uint8Array): number {
  const at = module.findIndex((_, start) => MEMORY_IMPORT.every((b, i) => module[start + i] === b));
  // The count follows, seven bits to a byte, lowest first. A clear top bit marks its last byte.
  let pages = 0;
  for (const [index, byte] of module.subarray(at + MEMORY_IMPORT.length).entries()) {
    pages += (byte & 0x7f) * 128 ** index;
    if (byte < 0x80) break;
  }
  return pages;
}

/** A phone may promise more than it has, and then kill the tab that takes it. */
const PHONE_BYTES = 512 * MIB;

/** The memory that a program may use on this device. Only some browsers report `deviceMemory`. */
function memoryFor({
  userAgent,
  deviceMemory,
}: {
  userAgent: string;
  deviceMemory?: number;
}): number {
  const quarter = Math.max(((deviceMemory ?? Infinity) * 1024 * MIB) / 4, SMALLEST_BYTES);
  const phone = /Android|iPhone|iPad|Mobile/.test(userAgent) ? PHONE_BYTES : Infinity;
  return Math.min(LIMITS.memoryBytes, quarter, phone);
}

/**
 * A device may refuse to reserve the whole limit, so this settles for the most that it will give.
 */
export function reserveMemory(module: Uint8Array): WebAssembly.Memory {
  const initial = initialPages(module);
  for (let bytes = memoryFor(navigator); bytes >= SMALLEST_BYTES; bytes /= 2) {
    try {
      return new WebAssembly.Memory({ initial, maximum: bytes / PAGE_BYTES, shared: true });
    } catch {
      // Ask for half as much.
    }
  }
  throw new HotloopError('memory', 'There is no memory to run in. Close some tabs and run again.');
}
