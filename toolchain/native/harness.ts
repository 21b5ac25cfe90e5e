import { join } from 'node:path';
import { harnessFlags, type NativeCompiler } from '../../engine/native/flags.ts';
import { HARNESS } from '../../engine/node/paths.ts';
import { cachedBuild, keyOf } from '../cache.ts';
import { fileInputs, listFiles } from '../files.ts';
import { step } from '../progress.ts';
import { outputOf, run } from '../run.ts';

const INCLUDES = ['include', 'lab'].flatMap((name) => ['-isystem', join(HARNESS, name)]);

/** The flags for the harness, and for everything that is built against it. */
export const COMMON_FLAGS = [
  ...['-pthread', '-Wall', '-Wextra', '-fdiagnostics-color=never'],
  ...INCLUDES,
];

export const NATIVE_PRELUDE = join(HARNESS, 'native', 'include', 'hotloop_prelude.h');

const HARNESSES_KEPT = 12;

/** Returns the files to link. The archive's `main.o` is taken only if the program has no main(). */
export async function ensureHarness(
  { path, version }: NativeCompiler,
  programFlags: string[],
): Promise<string[]> {
  const flags = ['-std=c++20', '-O2', ...COMMON_FLAGS, ...harnessFlags(programFlags), '-c'];
  const inputs = fileInputs(HARNESS, ['{include,lab,src,native}/**']);
  const make = (cwd: string): Promise<void> =>
    step(`Building the native harness with ${version}`, async () => {
      const separate = ['src/main.cpp', 'src/failure.cpp'];
      const groups = [
        listFiles(HARNESS, ['src/*.cpp'], separate),
        listFiles(HARNESS, ['native/*.cpp']),
        ...separate.map((name) => [name]),
      ];
      // Most of the time goes on the standard headers, so each group is one translation unit.
      const compile = (group: string[]): Promise<string> => {
        const [first = '', ...others] = group.map((name) => join(HARNESS, name));
        return run(path, [...flags, ...others.flatMap((one) => ['-include', one]), first], { cwd });
      };
      await Promise.all(groups.map(compile));
      const archiver = outputOf(path, ['-print-prog-name=ar']) || 'ar';
      await run(archiver, ['rcs', 'libhotloop.a', ...listFiles(cwd, ['*.o'])], { cwd });
    });
  // The key has the headers' contents but not their paths, so copies of Hotloop share a build.
  const shaping = flags.filter((flag) => !INCLUDES.includes(flag));
  const key = keyOf([path, version, ...shaping, ...inputs]);
  const folder = await cachedBuild('native-harness', key, make, HARNESSES_KEPT);
  // An ordinary program refers to nothing in the harness, but should have its crashes explained.
  return ['failure.o', 'libhotloop.a'].map((name) => join(folder, name));
}
