// The tools that come from npm: Clang and LLD, as built for WebAssembly by the YoWASP project, and
// Binaryen, whose one script holds its WebAssembly too.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const versionIn = (folder: string): string =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;

export const CLANG_FOLDER = dirname(fileURLToPath(import.meta.resolve('@yowasp/clang')));
export const CLANG_VERSION = versionIn(dirname(CLANG_FOLDER));

export const BINARYEN_SCRIPT = fileURLToPath(import.meta.resolve('binaryen'));
export const BINARYEN_FOLDER = dirname(BINARYEN_SCRIPT);
export const BINARYEN_VERSION = versionIn(BINARYEN_FOLDER);
