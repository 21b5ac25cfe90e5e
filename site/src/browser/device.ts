import { type Device, memoryFor } from '../../../engine/wasm/device.ts';
import { countCores } from './cores.ts';
import { browserPlatform } from './identity.ts';

let counted: Promise<number> | undefined;

/** Counts once for each page. A count that could not start is not remembered. */
function measuredCores(): Promise<number> {
  counted ??= countCores().catch((error: unknown) => {
    counted = undefined;
    throw error;
  });
  return counted;
}

export async function describeDevice(): Promise<Device> {
  const isWebKit = browserPlatform().runner === 'webkit';
  return {
    // WebKit reports 4 cores on any machine with fewer than 8, and 8 on all others.
    cores: isWebKit ? await measuredCores() : navigator.hardwareConcurrency,
    memoryBytes: memoryFor(navigator),
    // In Safari 26.2, a thread traps when it copies or fills memory that another thread has added
    // (WebKit bug 303387). Pages that a program never touches take no real memory.
    fixedMemory: isWebKit,
  };
}
