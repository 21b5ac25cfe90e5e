// Runs the tools of a set-up step.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { HotloopError } from '../engine/errors.ts';

export interface RunOptions {
  cwd?: string;
  /** The whole environment, in place of this process's. */
  env?: NodeJS.ProcessEnv;
  /** Gets the latest line of output, for showing progress. */
  onLine?: (line: string) => void;
}

const LINES_IN_ERROR = 25;

/** Runs a program to its end, without a shell, and returns what it printed. */
export async function run(
  program: string,
  args: string[],
  { cwd, env, onLine }: RunOptions = {},
): Promise<string> {
  // It is imported here because most commands find all that they need in the cache.
  const { execa } = await import('execa');
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: !env,
    stdin: 'ignore',
    all: true,
    reject: false,
    killDescendants: true,
  });
  for await (const line of child.iterable({ from: 'all' })) onLine?.(line);
  const { failed, all: log = '', originalMessage } = await child;
  if (!failed) return log;
  const ending = originalMessage || log.trim().split('\n').slice(-LINES_IN_ERROR).join('\n');
  throw new HotloopError('setup', `${basename(program)} failed:\n${ending}`, { log });
}

/** What a quick program prints on standard output, or nothing if it does not run. */
export function outputOf(program: string, args: string[], input = ''): string {
  const { stdout } = spawnSync(program, args, { encoding: 'utf8', input, timeout: 30_000 });
  return stdout?.trim() ?? '';
}
