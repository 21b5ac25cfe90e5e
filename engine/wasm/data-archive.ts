import type { DataFile } from '../source/inputs.ts';

/**
 * Data files as wasm-kernels/runtime/harness/wasm/data_files.cpp reads them. For each there is its
 * name, a zero byte, its size in decimal, a zero byte, and its content.
 */
export function dataArchive(data: DataFile[]): Uint8Array[] {
  const encoder = new TextEncoder();
  return data.flatMap(({ name, bytes }) => [encoder.encode(`${name}\0${bytes.length}\0`), bytes]);
}
