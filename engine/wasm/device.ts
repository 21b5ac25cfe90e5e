import { LIMITS, MIB } from '../limits.ts';

/** What a program is given of the computer that it runs on. */
export interface Device {
  /** What `std::thread::hardware_concurrency` returns. */
  cores: number;
  memoryBytes: number;
  /** Whether the memory has its full size from the start, and so never grows. */
  fixedMemory: boolean;
}

export const SMALLEST_MEMORY_BYTES = 128 * MIB;
/** A phone or tablet may promise more than it has, and then kill the tab that takes it. */
const MOBILE_BYTES = 512 * MIB;

/** What a page's `navigator` tells of the device. Only some browsers report `deviceMemory`. */
interface DeviceHints {
  userAgent: string;
  maxTouchPoints: number;
  deviceMemory?: number;
}

/** The memory that a program may use in a browser. */
export function memoryFor({ userAgent, maxTouchPoints, deviceMemory }: DeviceHints): number {
  const quarter = Math.max(((deviceMemory ?? Infinity) * 1024 * MIB) / 4, SMALLEST_MEMORY_BYTES);
  // An iPad says that it is a Mac, but unlike a Mac it has a touch screen.
  const isIpad = userAgent.includes('Macintosh') && maxTouchPoints > 1;
  const isMobile = isIpad || /Android|iPhone|iPad|Mobile/.test(userAgent);
  return Math.min(LIMITS.memoryBytes, quarter, isMobile ? MOBILE_BYTES : Infinity);
}

/** Node's device. A browser's page describes its own, since a worker can see too little of it. */
export function defaultDevice(): Device {
  return {
    cores: navigator.hardwareConcurrency,
    memoryBytes: LIMITS.memoryBytes,
    fixedMemory: false,
  };
}
