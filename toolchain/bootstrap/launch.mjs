// This folder runs before anything is installed, so it imports only Node's own modules. Its .mjs
// files also run on Node 18, which cannot read TypeScript.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import module from 'node:module';
import { constants } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { addressSpaceProblem } from './address-space.mjs';
import { cacheFolder } from './cache-folder.mjs';
import { ensureNode } from './node.mjs';
import { withPath } from './programs.mjs';

const ROOT = join(fileURLToPath(import.meta.url), '..', '..', '..');
const NOT_PREPARED =
  "Hotloop is incomplete, because npm did not run its `prepare` script. Install it again with npm's scripts allowed, or from a tarball.";
/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** @param {NodeJS.Signals} signal */
const statusFor = (signal) => 128 + constants.signals[signal];

/** @param {NodeJS.Signals} signal */
let onSignal = (signal) => void process.exit(statusFor(signal));

/** @param {string} node */
function restartUnder(node) {
  const env = withPath([dirname(node)]);
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit', env });
  onSignal = (signal) => void child.kill(signal);
  child.on('exit', (status, signal) => process.exit(signal ? statusFor(signal) : status));
}

/**
 * Runs an entry point under a Node that is new enough, with the npm packages that it needs.
 * @param {string} entry a TypeScript file, from the root of the package
 * @param {import('./dependencies.ts').Scope} scope
 * @returns {Promise<void>}
 */
export async function launch(entry, scope) {
  // Node refuses to run TypeScript below node_modules, so a package holds it as JavaScript too.
  const isInstalled = ROOT.split(sep).includes('node_modules');
  const script = isInstalled ? join('lib', entry.replace(/\.ts$/, '.js')) : entry;
  // Exiting, unlike being killed, runs the hooks that end child processes.
  for (const signal of SIGNALS) process.on(signal, () => onSignal(signal));
  try {
    if (!existsSync(join(ROOT, script))) throw new Error(NOT_PREPARED);
    const node = await ensureNode();
    if (node !== process.execPath) return restartUnder(node);
    const problem = isInstalled ? undefined : addressSpaceProblem();
    if (problem) throw new Error(problem);
    module.enableCompileCache(join(cacheFolder(), 'javascript'));
    if (!isInstalled) await (await import('./dependencies.ts')).ensureDependencies(ROOT, scope);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (process.argv.includes('--json')) {
      console.log(JSON.stringify({ schema_version: 1, error: { kind: 'setup', message } }));
    }
    console.error(`\n${message}`);
    process.exit(2);
  }
  await import(pathToFileURL(join(ROOT, script)).href);
}
