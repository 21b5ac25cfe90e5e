import { randomUUID } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compileError, linkError, parseDiagnostics } from '../../engine/compile/diagnostics.ts';
import { type Diagnostic, HotloopError } from '../../engine/errors.ts';
import { codeFlags, type NativeCompiler } from '../../engine/native/flags.ts';
import { withProcessorCause } from '../../engine/native/portability.ts';
import { runCompilerProcess, type ToolOptions } from '../../engine/node/process-group.ts';
import type { DataFile } from '../../engine/source/inputs.ts';
import {
  includeFlags,
  type Project,
  requireBuildable,
  type SourceFile,
  translationUnits,
} from '../../engine/source/project.ts';
import { cachedBuild, keyOf } from '../cache.ts';
import { COMMON_FLAGS, ensureHarness, NATIVE_PRELUDE } from './harness.ts';

export interface NativeBuildOptions extends Omit<ToolOptions, 'cwd' | 'env'> {
  /** Flags to add: the user's own, or a sanitizer's. */
  flags?: string[];
}

export interface NativeBuild {
  executable: string;
  /** The flags that shaped the code. */
  flags: string[];
  diagnostics: Diagnostic[];
}

const EXECUTABLES_KEPT = 300;
const LINKER_FAILED = /ld returned|linker command failed/;
const NO_OPENMP = /'omp\.h' file not found|unsupported option '-fopenmp'|(find|for) -lomp\b/;
/** Matches a flag that brings in files which the cache's key does not cover. */
const READS_OTHER_FILES = /^(-[ILl]|-i(nclude|system|quote)|-fprofile|[^-])/;

const MISSING_INCLUDE: Diagnostic = {
  severity: 'warning',
  message: 'An #include is missing. As in the browser, the usual headers were put before the file.',
};

export async function writeFiles(folder: string, files: (SourceFile | DataFile)[]): Promise<void> {
  for (const { name, ...content } of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), 'text' in content ? content.text : content.bytes);
  }
}

/**
 * Runs the compiler in a folder that holds the project's files, and throws if it fails. A file that
 * compiles only after the browser's precompiled header is given the native stand-in for that.
 */
export async function compileIn(
  cwd: string,
  project: Project,
  compiler: NativeCompiler,
  args: string[],
  limits: ToolOptions,
): Promise<{ log: string; usedPrelude: boolean }> {
  const { files } = project;
  const common = [...COMMON_FLAGS, ...includeFlags(project)];
  // The C locale keeps the messages in the English that the parser reads.
  const options = { ...limits, cwd, env: { ...process.env, LC_ALL: 'C' } };
  const attempt = (first: string[]) =>
    runCompilerProcess(compiler.path, [...common, ...first, ...args], options);
  const errorsIn = ({ log }: { log: string }): number => log.match(/\berror: /g)?.length ?? 0;

  const bare = await attempt([]);
  if (bare.ok) return { log: bare.log, usedPrelude: false };
  if (NO_OPENMP.test(bare.log)) {
    const advice = 'Install libomp (libomp-dev on Debian or Ubuntu), or use --compiler gcc.';
    const message = `The program uses OpenMP, which this ${compiler.version} lacks. ${advice}`;
    throw new HotloopError('setup', message, { log: bare.log });
  }
  const helped = LINKER_FAILED.test(bare.log) ? bare : await attempt(['-include', NATIVE_PRELUDE]);
  if (helped.ok) return { log: helped.log, usedPrelude: true };
  if (LINKER_FAILED.test(helped.log)) throw linkError(helped.log, 'native');
  const { log } = errorsIn(helped) < errorsIn(bare) ? helped : bare;
  const { failure } = compileError(log, parseDiagnostics(log, files), files);
  throw withProcessorCause(failure, compiler);
}

/** Builds a project for this machine, or finds it in the cache. */
export async function buildNative(
  project: Project,
  compiler: NativeCompiler,
  { flags: own = [], ...limits }: NativeBuildOptions = {},
): Promise<NativeBuild> {
  requireBuildable(project);
  const flags = codeFlags(project, compiler, own);
  const harness = await ensureHarness(compiler, flags);
  const sources = translationUnits(project).map((name) => `./${name}`);
  // The flags come after the sources, because the linker needs a library such as -lm there.
  const command = ['-x', 'c++', ...sources, '-x', 'none', ...flags, ...harness, '-o', '../program'];

  const make = async (folder: string): Promise<void> => {
    const cwd = join(folder, 'source');
    await writeFiles(cwd, project.files);
    const { log, usedPrelude } = await compileIn(cwd, project, compiler, command, limits);
    const found = [
      ...(usedPrelude ? [MISSING_INCLUDE] : []),
      ...parseDiagnostics(log, project.files),
    ];
    await writeFile(join(folder, 'diagnostics.json'), JSON.stringify(found));
  };
  const fresh = own.some((flag) => READS_OTHER_FILES.test(flag)) ? randomUUID() : '';
  const key = keyOf([compiler.path, fresh, ...command, JSON.stringify(project.files)]);
  const folder = await cachedBuild('native', key, make, EXECUTABLES_KEPT);
  const diagnostics = JSON.parse(await readFile(join(folder, 'diagnostics.json'), 'utf8'));
  return { executable: join(folder, 'program'), flags, diagnostics };
}
