import { spawn, spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';

export const WINDOWS = process.platform === 'win32';

/** Something that the user must put right before Hotloop can go on. */
export class SetupError extends Error {
  /**
   * @param {string} message
   * @param {string} [log] all that the failed tool printed
   */
  constructor(message, log = '') {
    super(message);
    this.name = 'SetupError';
    this.log = log;
  }
}

/** @returns {string[]} */
function pathFolders() {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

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
 * @param {string} path
 * @returns {boolean}
 */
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
  // Windows spells it Path, and would not say which of two spellings a child gets.
  const others = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH');
  return { ...Object.fromEntries(others), PATH: [...folders, ...pathFolders()].join(delimiter) };
}

/**
 * The first line that `program --version` prints, or nothing if it does not run.
 * @param {string} program
 * @returns {string}
 */
export function versionOf(program) {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8', timeout: 30_000 });
  return stdout?.trim().split('\n')[0] ?? '';
}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env]
 * @property {(line: string) => void} [onLine] for showing progress
 */

/**
 * Runs a program to its end, without a shell, and returns what it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { cwd, env, onLine } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own, so that an interruption ends its children too.
      detached: !WINDOWS,
    });
    const stop = () => {
      try {
        if (child.pid) process.kill(WINDOWS ? child.pid : -child.pid);
      } catch {
        // It has ended already.
      }
    };
    process.on('exit', stop);
    let log = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
        log += text;
        onLine?.(
          text
            .trim()
            .split(/[\r\n]+/)
            .at(-1) ?? '',
        );
      });
    }
    child.on('error', (error) => reject(new SetupError(`${program}: ${error.message}`)));
    child.on('close', (status) => {
      process.off('exit', stop);
      if (status === 0) return resolve(log);
      const ending = log.trim().split('\n').slice(-25).join('\n');
      reject(new SetupError(`${basename(program)} failed:\n${ending}`, log));
    });
  });
}
