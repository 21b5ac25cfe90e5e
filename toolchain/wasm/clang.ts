import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where npm put Clang and LLD, as built for WebAssembly by the YoWASP project. */
export const CLANG_FOLDER = dirname(fileURLToPath(import.meta.resolve('@yowasp/clang')));

export const CLANG_VERSION: string = JSON.parse(
  readFileSync(join(CLANG_FOLDER, '..', 'package.json'), 'utf8'),
).version;
