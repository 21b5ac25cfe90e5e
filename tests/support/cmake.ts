import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { cacheFolder } from '../../toolchain/bootstrap/cache-folder.mjs';
import { writeFiles } from '../../toolchain/native/build.ts';
import { lacks } from './programs.ts';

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

/**
 * Builds a downloaded project that has been unpacked in `folder`, and returns its program. Each
 * download has its own copy of the harness, which ccache saves compiling on every run.
 */
export async function buildDownload(folder, project) {
  const ccache = [
    'env',
    `CCACHE_DIR=${join(cacheFolder(), 'ccache')}`,
    `CCACHE_BASEDIR=${folder}`,
    'ccache',
  ];
  const settings = lacks('ccache') ? [] : [`-DCMAKE_CXX_COMPILER_LAUNCHER=${ccache.join(';')}`];
  await cmakeBuild(join(folder, project), join(folder, 'build'), ...settings);
  return join(folder, 'build', 'program');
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
