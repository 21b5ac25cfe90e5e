import { HotloopError } from '../errors.ts';
import { type Device, SMALLEST_MEMORY_BYTES } from './device.ts';

const PAGE_BYTES = 64 * 1024;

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

/**
 * A device may refuse to reserve the whole limit, so this settles for the most that it will give.
 */
export function reserveMemory(module: Uint8Array, device: Device): WebAssembly.Memory {
  const needed = initialPages(module);
  for (let bytes = device.memoryBytes; bytes >= SMALLEST_MEMORY_BYTES; bytes /= 2) {
    const maximum = bytes / PAGE_BYTES;
    const initial = device.fixedMemory ? Math.max(needed, maximum) : needed;
    try {
      return new WebAssembly.Memory({ initial, maximum, shared: true });
    } catch {
      // Ask for half as much.
    }
  }
  throw new HotloopError('memory', 'There is no memory to run in. Close some tabs and run again.');
}
