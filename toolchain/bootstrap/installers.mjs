// The two ways to install a tool: from conda-forge, and failing that with Emscripten's emsdk.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, findPython, isExecutable, WINDOWS } from './programs.mjs';

const EMSDK_REPOSITORY = 'https://github.com/emscripten-core/emsdk.git';
/** Later releases drop the Node that we ask for, and need a newer Python than macOS comes with. */
const EMSDK_RELEASE = '4.0.23';

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string[]} conda the packages to ask conda-forge for
 * @property {string} [emsdk] its name in emsdk, if it has one
 * @property {string} byHand what to tell a user who has neither
 */

/**
 * The commands of each way that this computer has, in order of preference.
 * @param {Tool} tool
 * @param {string} folder
 * @returns {[string, ...string[]][][]}
 */
function waysToInstall({ conda: packages, emsdk: name }, folder) {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  // On Windows the conda on the PATH is a batch file, which would need a shell.
  const conda = [findProgram(['micromamba', 'mamba', 'conda']), MAMBA_EXE, CONDA_EXE].find(
    (path) => path && isExecutable(path) && !/\.(bat|cmd)$/i.test(path),
  );
  const [git, python] = [findProgram(['git']), findPython()];
  const [env, emsdk] = [join(folder, 'env'), join(folder, 'emsdk')];
  const channel = ['--override-channels', '--channel', 'conda-forge'];

  /** @type {[string, ...string[]][][]} */
  const ways = [];
  if (conda) {
    ways.push([[conda, 'create', '--yes', '--quiet', '--prefix', env, ...channel, ...packages]]);
  }
  if (name && git && python) {
    ways.push([
      [git, 'clone', '--depth=1', `--branch=${EMSDK_RELEASE}`, EMSDK_REPOSITORY, emsdk],
      [python, join(emsdk, 'emsdk.py'), 'install', name],
      [python, join(emsdk, 'emsdk.py'), 'activate', name],
    ]);
  }
  return ways;
}

/**
 * Installs a tool in an empty folder, or throws an error that says how to do it by hand.
 * @param {Tool} tool
 * @param {string} folder
 * @param {(program: string, args: string[]) => Promise<unknown>} run
 * @returns {Promise<void>}
 */
export async function installInto(tool, folder, run) {
  const failures = [];
  for (const commands of waysToInstall(tool, folder)) {
    try {
      for (const [program, ...args] of commands) await run(program, args);
      return;
    } catch (error) {
      failures.push(/** @type {Error} */ (error).message);
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    }
  }
  const advice = [
    `Hotloop needs ${tool.title} and could not install it.`,
    'Install micromamba (https://mamba.readthedocs.io) and run this command again, or else:',
    tool.byHand,
  ];
  throw new Error([...failures, ...advice].join('\n'));
}

/**
 * The folders that hold the programs of the tool that was installed in this folder.
 * @param {string} folder
 * @returns {string[]}
 */
export function programFolders(folder) {
  const emsdk = join(folder, 'emsdk');
  if (!existsSync(emsdk)) {
    const below = WINDOWS ? ['', 'Library/bin', 'Scripts', 'bin'] : ['bin'];
    return below.map((name) => join(folder, 'env', name));
  }
  const nodes = readdirSync(join(emsdk, 'node')).map((name) => join(emsdk, 'node', name));
  return [join(emsdk, 'upstream', 'emscripten'), ...nodes.flatMap((n) => [join(n, 'bin'), n])];
}
