import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

export const WINDOWS = process.platform === 'win32';

const pathFolders = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

/**
 * The first of these programs that is in one of the folders.
 * @param {string[]} names
 * @param {string[]} [folders]
 * @returns {string | undefined}
 */
export function findProgram(names, folders = pathFolders()) {
  const extensions = WINDOWS ? ['.exe', '.bat', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => extensions.map((x) => join(folder, name + x))))
    .find(isExecutable);
}

/**
 * The first Python in these folders, or else on the PATH, that is new enough for Emscripten. Each
 * is asked, because Windows has a `python3` that only points to its Store.
 * @param {string[]} [folders]
 * @returns {string | undefined}
 */
export function findPython(folders = []) {
  const check = ['-c', 'import sys; sys.exit(sys.version_info < (3, 8))'];
  return [...folders, ...pathFolders()]
    .flatMap((folder) => ['python3', 'python'].map((name) => findProgram([name], [folder])))
    .find((path) => path && spawnSync(path, check, { timeout: 30_000 }).status === 0);
}

/** @param {string} path */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * This process's environment, with these folders first on the PATH.
 * @param {string[]} folders
 * @returns {NodeJS.ProcessEnv}
 */
export function withPath(folders) {
  // Windows spells it Path, and does not say which of two spellings a child gets.
  const others = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH');
  return { ...Object.fromEntries(others), PATH: [...folders, ...pathFolders()].join(delimiter) };
}

/**
 * Runs an installer, which shows its own progress on standard error.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Promise<void>}
 */
export async function runInstaller(program, args, cwd) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 2, 2] });
  const stop = () => child.kill();
  process.on('exit', stop);
  const [status] = await once(child, 'exit').finally(() => process.off('exit', stop));
  if (status !== 0) throw new Error(`${basename(program)} failed.`);
}
