// Explain's models are C++ that our own Clang compiles. They have a key of their own, so that a
// change to them rebuilds nothing that is timed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../engine/node/paths.ts';
import { DEFAULT_BUILD, type Project } from '../../engine/source/project.ts';
import { keyOf } from '../cache.ts';
import { fileInputs, listFiles } from '../files.ts';

const KERNELS = join(ROOT, 'wasm-kernels', 'runtime');
const SOURCES = ['explain/*.{cpp,h}', 'harness/src/*.h'];
const INSTRUMENTER = [
  'engine/instrument/*.ts',
  'engine/inspect/metadata.ts',
  'engine/compile/instrumented.ts',
];

export function modelProject(): Project {
  const files = listFiles(KERNELS, SOURCES).map((name) => ({
    name,
    text: readFileSync(join(KERNELS, name), 'utf8'),
  }));
  return { files, build: DEFAULT_BUILD };
}

export function explainId(toolchainId: string): string {
  return keyOf([toolchainId, ...fileInputs(KERNELS, SOURCES), ...fileInputs(ROOT, INSTRUMENTER)]);
}
