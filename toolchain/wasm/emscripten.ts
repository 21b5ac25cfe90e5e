import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { cacheFolder } from '../bootstrap/cache-folder.mjs';
import { findProgram, findPython, withPath } from '../bootstrap/programs.mjs';
import { install } from '../install.ts';
import { type RunOptions, run } from '../run.ts';

/** The runtime's internals, which the engine relies on, change between versions. */
export const EMSCRIPTEN_VERSION = '4.0.9';

export interface Emscripten {
  /** Where it is installed, with the sources of its libraries. */
  home: string;
  sysroot: string;
  run(
    tool: 'em++' | 'emcc' | 'emar' | 'emstrip',
    args: string[],
    options: RunOptions,
  ): Promise<string>;
}

/**
 * Python that runs one of Emscripten's scripts with its `wasm-opt` step left out. That step would
 * lower a module that we never run, and the `wasm-opt` from conda-forge is too old to do it.
 */
const WITHOUT_WASM_OPT = `
import os, runpy, sys
del sys.argv[0]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
from tools import building
building.run_wasm_opt = lambda *arguments, **options: None
runpy.run_path(sys.argv[0], run_name='__main__')
`;

/** The folder of Emscripten's scripts, if the `em++` in these folders is the right version. */
export function findScripts(folders?: string[]): string | undefined {
  const program = findProgram(['em++'], folders);
  if (!program) return undefined;
  // The program is usually among the scripts, or a link to them. conda-forge's for Windows is not.
  const beside = dirname(realpathSync(program));
  return [beside, join(beside, '..', 'lib', `emscripten-${EMSCRIPTEN_VERSION}`)].find((folder) => {
    const file = join(folder, 'emscripten-version.txt');
    const version = existsSync(file) && readFileSync(file, 'utf8').match(/\d+\.\d+\.\d+/)?.[0];
    return version === EMSCRIPTEN_VERSION;
  });
}

/** The host's Emscripten if it is the right version, and otherwise one installed for the purpose. */
export async function ensureEmscripten(): Promise<Emscripten> {
  const folders = findScripts()
    ? undefined
    : await install({
        title: `Emscripten ${EMSCRIPTEN_VERSION}`,
        conda: [`emscripten=${EMSCRIPTEN_VERSION}`, 'nodejs=24'],
        emsdk: EMSCRIPTEN_VERSION,
        byHand: [
          '  git clone https://github.com/emscripten-core/emsdk.git',
          `  emsdk/emsdk install ${EMSCRIPTEN_VERSION}`,
          `  emsdk/emsdk activate ${EMSCRIPTEN_VERSION}`,
          '  source emsdk/emsdk_env.sh',
        ].join('\n'),
      });
  const scripts = findScripts(folders);
  const python = findPython(folders);
  if (!scripts)
    throw new HotloopError('setup', `em++ is missing from ${folders?.[0]}. Delete it and retry.`);
  if (!python)
    throw new HotloopError(
      'setup',
      'Emscripten needs Python 3.8 or later. Install it and try again.',
    );

  // Emscripten builds each library in this folder when it is first needed, and keeps it.
  const cache = join(cacheFolder(), 'emscripten', EMSCRIPTEN_VERSION);
  const env: NodeJS.ProcessEnv = { ...withPath(folders ?? []), EM_CACHE: cache, EMCC_CFLAGS: '' };
  // EM_CONFIG would point the Emscripten that we installed at the user's own, of another version.
  if (folders) delete env.EM_CONFIG;
  return {
    home: scripts,
    sysroot: join(cache, 'sysroot'),
    run: (tool, args, options) =>
      run(python, ['-c', WITHOUT_WASM_OPT, join(scripts, `${tool}.py`), ...args], {
        ...options,
        env,
      }),
  };
}
