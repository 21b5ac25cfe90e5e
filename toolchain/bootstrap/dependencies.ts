// Installs a checkout's npm packages. An installed Hotloop has had its own from npm.
import { hash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withLock } from './lock.ts';
import { findProgram, runInstaller } from './programs.mjs';

/** Development adds the linters and the test runners. */
export type Scope = 'production' | 'development';

/** npm's script, so that this Node runs it and not whichever is first on the PATH. */
function findNpm(): string {
  const script = join('node_modules', 'npm', 'bin', 'npm-cli.js');
  const onPath = findProgram(['npm']);
  const found = [
    join(dirname(process.execPath), '..', 'lib', script),
    join(dirname(process.execPath), script),
    process.env.npm_execpath,
    onPath && realpathSync(onPath),
  ].find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
  if (!found) throw new Error('npm was not found. Install it and run this command again.');
  return found;
}

export async function ensureDependencies(root: string, scope: Scope): Promise<void> {
  // A Gradescope autograder that an installed Hotloop wrote has no lockfile.
  const hasLockfile = existsSync(join(root, 'package-lock.json'));
  const list = readFileSync(join(root, hasLockfile ? 'package-lock.json' : 'package.json'));
  const key = `${hash('sha256', list)} ${process.platform} ${process.arch}`;
  // The stamp is written last, so an interrupted installation is done again.
  const stamp = join(root, 'node_modules', '.hotloop-installed');
  const has = (one: Scope): boolean =>
    existsSync(stamp) && readFileSync(stamp, 'utf8') === `${key} ${one}`;
  const isDone = (): boolean => has(scope) || has('development');
  if (isDone()) return;

  await withLock(`npm-${hash('sha256', root).slice(0, 16)}`, async () => {
    if (isDone()) return;
    // `npm ci` empties node_modules first, which would break a server that is running from it.
    const action = has('production') || !hasLockfile ? ['install', '--no-save'] : ['ci'];
    const options = [
      scope === 'production' ? '--omit=dev' : '--include=dev',
      ...['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'],
      // `npm pack --dry-run` and `npm install --global` hand their settings down to their scripts.
      ...['--no-dry-run', '--no-global'],
    ];
    rmSync(stamp, { force: true });
    console.error(`Installing npm packages${scope === 'production' ? '' : ' and test tools'} ...`);
    await runInstaller(process.execPath, [findNpm(), ...action, ...options], root);
    writeFileSync(stamp, `${key} ${scope}`);
  });
}
