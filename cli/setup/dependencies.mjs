import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { keyOf, withLock } from './cache.mjs';
import { findProgram, run, SetupError } from './processes.mjs';
import { step } from './progress.mjs';

/** @typedef {'product' | 'development'} Stage The second adds the linters and test runners. */

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const LOCKFILE = join(ROOT, 'package-lock.json');
/** Says what is installed. It is written last, so an interrupted install is done again. */
const STAMP = join(ROOT, 'node_modules', '.hotloop-installed');

/**
 * Installs the npm packages of the lockfile, unless that has been done.
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function ensureDependencies(stage) {
  // Without a lockfile this is not a checkout, and whoever installed it brought its packages.
  if (!existsSync(LOCKFILE)) return;
  const key = keyOf([readFileSync(LOCKFILE), process.platform, process.arch]);
  const installed = () => (existsSync(STAMP) ? readFileSync(STAMP, 'utf8') : '');
  const isDone = () => [`${key} ${stage}`, `${key} development`].includes(installed());
  if (isDone()) return;

  await withLock(`npm-${keyOf([ROOT])}`, async () => {
    if (isDone()) return;
    // `npm ci` empties node_modules first, which would break a server that is running from it.
    const action = installed() === `${key} product` ? ['install', '--no-save'] : ['ci'];
    const scope = stage === 'product' ? '--omit=dev' : '--include=dev';
    rmSync(STAMP, { force: true });
    await step(`Installing npm packages${stage === 'product' ? '' : ' and test tools'}`, (onLine) =>
      run(process.execPath, [findNpm(), ...action, scope, '--no-audit', '--no-fund'], {
        cwd: ROOT,
        onLine,
      }),
    );
    writeFileSync(STAMP, `${key} ${stage}`);
  });
}

/**
 * npm's script, to be run by this Node and not by whichever is first on the PATH.
 * @returns {string}
 */
function findNpm() {
  const script = join('node_modules', 'npm', 'bin', 'npm-cli.js');
  const onPath = findProgram(['npm']);
  const found = [
    join(dirname(process.execPath), '..', 'lib', script),
    join(dirname(process.execPath), script),
    process.env.npm_execpath,
    onPath && realpathSync(onPath),
  ].find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
  if (!found) throw new SetupError('npm was not found. Install it and run this command again.');
  return found;
}
