import { extname, join } from 'node:path';

/** A checkout runs its TypeScript. An installed package runs the same code as JavaScript in lib/. */
const EXTENSION = extname(import.meta.filename);
export const IS_INSTALLED = EXTENSION === '.js';

/** The root of the checkout or the package. Every file that is not a script is found from here. */
export const ROOT = join(import.meta.dirname, '..', '..', IS_INSTALLED ? '..' : '.');
export const HARNESS = join(ROOT, 'wasm-kernels', 'runtime', 'harness');

/** The script of a worker or a child process, which lies beside the module that starts it. */
export function scriptBeside({ dirname }: ImportMeta, name: string): string {
  return join(dirname, name + EXTENSION);
}
