// The two ways of installing a tool: from conda-forge, and failing that with Emscripten's emsdk.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { existingProduct, keyOf, product } from './cache.mjs';
import { findProgram, isExecutable, run, SetupError, WINDOWS } from './processes.mjs';
import { step } from './progress.mjs';

const EMSDK_REPOSITORY = 'https://github.com/emscripten-core/emsdk.git';

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string[]} conda the packages to ask conda-forge for
 * @property {string} [emsdk] its name in emsdk, if it has one
 * @property {string} byHand what to tell a user who has neither
 */

/** @returns {string | undefined} */
function findConda() {
  // On Windows the conda on the PATH is a batch file, which would need a shell.
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  return [findProgram(['micromamba', 'mamba', 'conda']), MAMBA_EXE, CONDA_EXE].find(
    (path) => path && isExecutable(path) && !/\.(bat|cmd)$/i.test(path),
  );
}

/**
 * Installs a tool in the cache, unless it is there.
 * @param {Tool} tool
 * @returns {Promise<string[]>} the folders that hold its programs
 */
export async function install(tool) {
  const key = keyOf([process.platform, process.arch, ...tool.conda]);
  const fromConda = existingProduct('conda', key);
  if (fromConda) return condaFolders(fromConda);
  const fromEmsdk = existingProduct('emsdk', key);
  if (fromEmsdk) return emsdkFolders(fromEmsdk);

  /** @type {string[]} */
  const failures = [];
  const note = (/** @type {Error} */ error) => void failures.push(error.message);
  const folders =
    (await installFromConda(tool, key).catch(note)) ??
    (await installFromEmsdk(tool, key).catch(note));
  if (folders) return folders;
  throw new SetupError(
    [
      ...failures,
      `Hotloop needs ${tool.title} and could not install it.`,
      'Install micromamba (https://mamba.readthedocs.io) and run this command again, or else:',
      tool.byHand,
    ].join('\n'),
  );
}

/**
 * @param {Tool} tool
 * @param {string} key
 * @returns {Promise<string[] | undefined>}
 */
async function installFromConda(tool, key) {
  const conda = findConda();
  if (!conda) return undefined;
  const make = (/** @type {string} */ folder) =>
    step(`Installing ${tool.title} from conda-forge`, (onLine) => {
      const from = ['--override-channels', '--channel', 'conda-forge'];
      const to = ['--prefix', join(folder, 'env')];
      return run(conda, ['create', '--yes', ...to, ...from, ...tool.conda], { onLine });
    });
  return condaFolders(await product('conda', key, make, Number.POSITIVE_INFINITY));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function condaFolders(folder) {
  const below = WINDOWS ? ['', 'Library/bin', 'Scripts', 'bin'] : ['bin'];
  return below.map((name) => join(folder, 'env', name));
}

/**
 * @param {Tool} tool
 * @param {string} key
 * @returns {Promise<string[] | undefined>}
 */
async function installFromEmsdk({ title, emsdk: name }, key) {
  const git = findProgram(['git']);
  const python = findProgram(['python3', 'python']);
  if (!name || !git || !python) return undefined;
  const make = (/** @type {string} */ folder) =>
    step(`Installing ${title} with emsdk`, async (onLine) => {
      await run(git, ['clone', '--depth=1', EMSDK_REPOSITORY, folder], { onLine });
      for (const action of ['install', 'activate']) {
        await run(python, ['emsdk.py', action, name], { cwd: folder, onLine });
      }
    });
  return emsdkFolders(await product('emsdk', key, make, Number.POSITIVE_INFINITY));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function emsdkFolders(folder) {
  const nodes = readdirSync(join(folder, 'node')).map((name) => join(folder, 'node', name));
  return [join(folder, 'upstream', 'emscripten'), ...nodes.flatMap((n) => [join(n, 'bin'), n])];
}
