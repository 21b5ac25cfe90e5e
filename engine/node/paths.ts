import { join } from 'node:path';

/** The root of the checkout. */
export const ROOT = join(import.meta.dirname, '..', '..');
export const HARNESS = join(ROOT, 'wasm-kernels', 'harness');
