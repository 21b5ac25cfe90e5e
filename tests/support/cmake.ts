import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { writeFiles } from '../../toolchain/native/build.ts';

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

/** Unpacks a downloaded project, and returns the names of its files. */
export async function unpack(zip, folder) {
  const entries = Object.entries(unzipSync(readFileSync(zip)));
  await writeFiles(
    folder,
    entries.map(([name, bytes]) => ({ name, text: strFromU8(bytes) })),
  );
  return entries.map(([name]) => name);
}
