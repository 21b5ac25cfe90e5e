// The script of the sandboxed process, as one JavaScript file. The sandbox then needs to read none
// of Hotloop, and starts in two thirds of the time that it would take to strip the types itself.
import { join } from 'node:path';
import { ROOT } from '../../engine/node/paths.ts';
import { cachedBuild, keyOf } from '../cache.ts';
import { fileInputs } from '../files.ts';

const ENTRY = 'engine/node/runner-process.ts';
const SOURCES = [ENTRY, 'engine/*.ts', 'engine/{harness,wasm}/*.ts'];
const SCRIPT = 'runner-process.mjs';

export async function ensureSandboxScript(): Promise<string> {
  const make = async (folder: string): Promise<void> => {
    const { build } = await import('rolldown');
    const output = { file: join(folder, SCRIPT) };
    await build({ input: join(ROOT, ENTRY), platform: 'node', tsconfig: false, output });
  };
  return join(await cachedBuild('sandbox', keyOf(fileInputs(ROOT, SOURCES)), make), SCRIPT);
}
