// npm runs this before it packs Hotloop, and when it installs it from git, on any Node from 18.
// It writes the TypeScript as JavaScript in lib/, which is what an installed Hotloop runs.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';

const tsc = 'node_modules/typescript/bin/tsc';

// It also runs after `npm install --omit=dev` in a checkout, which has no tsc and needs no lib/.
if (existsSync(tsc)) {
  rmSync('lib', { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.lib.json'], { stdio: 'inherit' });
}
