import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compileError, linkError, parseDiagnostics } from '../../engine/compile/diagnostics.ts';
import { type Project, requireBuildable, translationUnits } from '../../engine/compile/project.ts';
import { type Diagnostic, HotloopError } from '../../engine/errors.ts';
import { HARNESS } from '../../engine/node/paths.ts';
import { keyOf, product } from '../setup/cache.mjs';
import { findProgram, isExecutable, run, SetupError, versionOf } from '../setup/processes.mjs';
import { step } from '../setup/progress.mjs';
import { fileInputs, listFiles } from './files.ts';

export interface NativeCompiler {
  path: string;
  version: string;
}

export interface NativeBuild {
  executable: string;
  diagnostics: Diagnostic[];
}

const INCLUDES = ['include', 'lab'].flatMap((name) => ['-isystem', join(HARNESS, name)]);
const COMMON = ['-pthread', '-Wall', '-Wextra', '-fdiagnostics-color=never', ...INCLUDES];
const EXECUTABLES_KEPT = 300;

/** The compiler that `CXX` names, or else the first usual one on the PATH. */
export function findNativeCompiler(): NativeCompiler {
  const { CXX } = process.env;
  const path =
    CXX && isExecutable(CXX) ? CXX : findProgram(CXX ? [CXX] : ['g++', 'clang++', 'c++']);
  if (path) return { path, version: versionOf(path) };
  throw new HotloopError(
    'setup',
    CXX
      ? `CXX is set to ${CXX}, but there is no such program.`
      : 'A native run needs GCC or Clang, and neither is on the PATH. Install one with ' +
          '`sudo apt install g++` on Debian or Ubuntu, or `xcode-select --install` on macOS.',
  );
}

const harnessInputs = (): (string | Uint8Array)[] =>
  fileInputs(HARNESS, ['{include,lab,src,native}/**']);

/** What to link. From the archive, `main.o` is taken only if the program has no main(). */
async function ensureHarness({ path, version }: NativeCompiler): Promise<string[]> {
  const key = keyOf([path, version, ...COMMON, ...harnessInputs()]);
  const folder = await product('native-harness', key, (cwd) =>
    step('Building the native harness', async () => {
      const sources = listFiles(HARNESS, ['{src,native}/*.cpp']).map((name) => join(HARNESS, name));
      const halves = [0, 1].map((half) => sources.filter((_, index) => index % 2 === half));
      const flags = ['-std=c++20', '-O2', ...COMMON, '-c'];
      await Promise.all(halves.map((half) => run(path, [...flags, ...half], { cwd })));
      await run('ar', ['rcs', 'libhotloop.a', ...listFiles(cwd, ['*.o'])], { cwd });
    }),
  );
  // An ordinary program refers to nothing in the harness, but should have its crashes explained.
  return ['failure.o', 'libhotloop.a'].map((name) => join(folder, name));
}

function lacksHeader(source: string): boolean {
  return source.includes('benchmark::') && !/include\s*[<"]benchmark\//.test(source);
}

/** Builds a project for this machine, or finds it in the cache. */
export async function buildNative(
  project: Project,
  compiler: NativeCompiler,
): Promise<NativeBuild> {
  requireBuildable(project);
  const harness = await ensureHarness(compiler);
  const { optimisation, standard, simd } = project.build;
  const { files } = project;
  const flags = [
    `-std=${standard}`,
    `-${optimisation}`,
    // Without this, two copies of one tight loop can differ twofold just from where they land.
    '-falign-functions=64',
    ...(simd ? [] : ['-fno-tree-vectorize', '-fno-tree-slp-vectorize']),
    ...COMMON,
    '-I.',
    // Quick Bench adds the header itself, so files that come from there lack it.
    ...(files.some(({ text }) => lacksHeader(text)) ? ['-include', 'benchmark/benchmark.h'] : []),
  ];
  const sources = translationUnits(project).map((name) => `./${name}`);
  const command = [...flags, '-x', 'c++', ...sources, '-x', 'none', ...harness, '-o', '../program'];

  const make = async (folder: string): Promise<void> => {
    const cwd = join(folder, 'source');
    for (const { name, text } of project.files) {
      await mkdir(dirname(join(cwd, name)), { recursive: true });
      await writeFile(join(cwd, name), text);
    }
    // The C locale keeps the messages in the English that the parser reads.
    const env = { ...process.env, LC_ALL: 'C' };
    const log = await run(compiler.path, command, { cwd, env }).catch((error: unknown) => {
      if (!(error instanceof SetupError) || !error.log) throw error;
      const isLinker = /ld returned|linker command failed/.test(error.log);
      throw isLinker
        ? linkError(error.log, 'native')
        : compileError(error.log, parseDiagnostics(error.log, files), files);
    });
    await writeFile(join(folder, 'log.txt'), log);
  };
  const key = keyOf([...command, JSON.stringify(project.files)]);
  const folder = await product('native', key, make, EXECUTABLES_KEPT);
  const log = await readFile(join(folder, 'log.txt'), 'utf8');
  return { executable: join(folder, 'program'), diagnostics: parseDiagnostics(log, files) };
}
