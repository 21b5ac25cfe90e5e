import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from '../engine/node/paths.ts';

/** The script behind an npm package's command, so that running it needs no shell. */
export function packageScript(name: string, command: string): string {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, typeof bin === 'string' ? bin : bin[command]);
}

/** Runs a check with its output on show. If it fails, so will this process, after the others. */
export async function check(
  title: string,
  [program = '', ...args]: string[],
  options: { cwd?: string; env?: Record<string, string> } = {},
): Promise<void> {
  console.log(`\n== ${title}`);
  const { failed } = await execa(program, args, {
    cwd: ROOT,
    ...options,
    stdio: 'inherit',
    reject: false,
  });
  if (!failed) return;
  console.error(`== ${title} FAILED`);
  process.exitCode = 1;
}
