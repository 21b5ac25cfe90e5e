// Builds a stranger's solution natively with sanitizers. The compiler and the program are confined.
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOLUTION } from '../engine/grade/projects.ts';
import type { Launch } from '../engine/harness/program.ts';
import { LIMITS } from '../engine/limits.ts';
import { codeFlags, type NativeCompiler } from '../engine/native/flags.ts';
import {
  SANITIZER_ENVIRONMENT,
  type Sanitizer,
  sanitizerFlags,
} from '../engine/native/sanitizers.ts';
import { launchNative } from '../engine/node/native.ts';
import { HARNESS } from '../engine/node/paths.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { type Project, translationUnits } from '../engine/source/project.ts';
import { cachedBuild, keyOf } from '../toolchain/cache.ts';
import { compileIn, writeFiles } from '../toolchain/native/build.ts';
import { ensureHarness } from '../toolchain/native/harness.ts';
import { confined, FILTER_FILE, noForkFilter } from './bubblewrap.ts';

export interface Sandbox {
  bwrap: string;
  compiler: NativeCompiler;
  secret: string[];
}

const ENVIRONMENT = {
  ...SANITIZER_ENVIRONMENT,
  // Leaks are not graded, and looking for them takes a second process.
  ASAN_OPTIONS: `${SANITIZER_ENVIRONMENT.ASAN_OPTIONS}:detect_leaks=0`,
  HOTLOOP_CHANNEL: '3',
};
const DRIVERS_KEPT = 200;

/** Writes the project to `folder`/source, and runs the compiler there. It can also read `linked`. */
async function compileConfined(
  project: Project,
  folder: string,
  { bwrap, compiler, secret }: Sandbox,
  args: string[],
  linked: string[] = [],
): Promise<void> {
  await writeFiles(join(folder, 'source'), project.files);
  await writeFile(join(folder, FILTER_FILE), noForkFilter());
  const through = confined(bwrap, {
    folder,
    compiler: compiler.path,
    secret,
    isCompiler: true,
    readable: [HARNESS, ...linked],
    environment: { LC_ALL: 'C' },
  });
  const limits = { memoryBytes: LIMITS.nativeMemoryBytes, through };
  await compileIn(join(folder, 'source'), project, compiler, [...args, ...linked], limits);
}

/** Compiles one file of the challenge's own, which is the same for every solution, only once. */
async function cachedObject(
  project: Project,
  name: string,
  flags: string[],
  harness: string[],
  sandbox: Sandbox,
): Promise<string> {
  const make = (into: string): Promise<void> =>
    withScratch(async (folder) => {
      await compileConfined(project, folder, sandbox, [
        `./${name}`,
        ...flags,
        '-c',
        '-o',
        '../unit.o',
      ]);
      await copyFile(join(folder, 'unit.o'), join(into, 'unit.o'));
    });
  // The harness's path is named after the compiler and the harness's headers.
  const key = keyOf([name, ...flags, ...harness, JSON.stringify(project.files)]);
  return join(await cachedBuild('drivers', key, make, DRIVERS_KEPT), 'unit.o');
}

export async function buildSanitized(
  project: Project,
  names: Sanitizer[],
  folder: string,
  sandbox: Sandbox,
): Promise<Launch> {
  const { bwrap, compiler, secret } = sandbox;
  const flags = codeFlags(project, compiler, sanitizerFlags(names));
  const harness = await ensureHarness(compiler, flags);
  // A driver may include the solution, and then nothing can be compiled without the solution.
  const units = translationUnits(project);
  const reusable = units.includes(SOLUTION) ? units.filter((name) => name !== SOLUTION) : [];
  const driver = { ...project, files: project.files.filter(({ name }) => name !== SOLUTION) };
  const objects = await Promise.all(
    reusable.map((name) => cachedObject(driver, name, flags, harness, sandbox)),
  );
  const sources = units.filter((name) => !reusable.includes(name)).map((name) => `./${name}`);
  const args = [...sources, ...flags, '-o', '../program'];
  await compileConfined(project, folder, sandbox, args, [...objects, ...harness]);

  const through = confined(bwrap, {
    folder,
    compiler: compiler.path,
    secret,
    isCompiler: false,
    readable: [],
    environment: ENVIRONMENT,
  });
  return launchNative(join(folder, 'program'), { through, memoryBytes: LIMITS.nativeMemoryBytes });
}
