import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';

export const execute = promisify(execFile);

/** Configures and builds, and returns all that was printed. */
export async function cmakeBuild(source, build, ...settings) {
  const configured = await execute('cmake', ['-S', source, '-B', build, ...settings]);
  const built = await execute('cmake', [
    '--build',
    build,
    '--parallel',
    `${availableParallelism()}`,
  ]);
  return [configured, built].map(({ stdout, stderr }) => stdout + stderr).join('');
}
