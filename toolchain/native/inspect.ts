import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { parseGccRemarks } from '../../engine/inspect/gcc-remarks.ts';
import { type Inspection, joinInspections } from '../../engine/inspect/inspection.ts';
import { parseMachineCode } from '../../engine/inspect/machine-code.ts';
import { parseRemarks, REMARK_FLAGS } from '../../engine/inspect/remarks.ts';
import { MIB } from '../../engine/limits.ts';
import { codeFlags, type NativeCompiler } from '../../engine/native/flags.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { type Project, requireBuildable, translationUnits } from '../../engine/source/project.ts';
import { findProgram } from '../bootstrap/programs.mjs';
import { outputOf } from '../run.ts';
import { compileIn, type NativeBuildOptions, writeFiles } from './build.ts';

const LARGEST_LISTING_BYTES = 128 * MIB;

function listingFlags({ family, processor }: NativeCompiler): string[] {
  // -masm=intel would also change how Clang reads the user's inline assembly.
  const intel = family === 'gcc' ? ['-masm=intel'] : ['-mllvm', '--x86-asm-syntax=intel'];
  const remarks =
    family === 'gcc' ? ['-g', '-fopt-info-vec-inline-optimized-missed'] : REMARK_FLAGS;
  return ['-S', ...remarks, ...(processor === 'x86' ? intel : [])];
}

/** Names stay mangled on a machine that has no c++filt. */
async function filterNames(mangled: string[]): Promise<string[]> {
  const filter = findProgram(['c++filt', 'llvm-cxxfilt']);
  const names = filter && outputOf(filter, ['-n'], mangled.join('\n'));
  return names ? names.split('\n') : mangled;
}

/** The machine code of the project's own functions, and the compiler's remarks on them. */
export function inspectNative(
  project: Project,
  compiler: NativeCompiler,
  { flags = [], ...limits }: NativeBuildOptions = {},
): Promise<Inspection> {
  requireBuildable(project);
  const ownFiles = project.files.map(({ name }) => name);
  const readRemarks = compiler.family === 'gcc' ? parseGccRemarks : parseRemarks;
  return withScratch(async (folder) => {
    const [cwd, listing] = [join(folder, 'source'), join(folder, 'listing.s')];
    await writeFiles(cwd, project.files);
    const parts: Inspection[] = [];
    for (const name of translationUnits(project)) {
      const shaping = [...codeFlags(project, compiler, flags), ...listingFlags(compiler)];
      const args = [...shaping, '-x', 'c++', `./${name}`, '-o', listing];
      const { log } = await compileIn(cwd, project, compiler, args, limits);
      if ((await stat(listing)).size > LARGEST_LISTING_BYTES) {
        throw new HotloopError('output', `The assembly of ${name} is too long to show.`);
      }
      const functions = parseMachineCode(await readFile(listing, 'utf8'), ownFiles);
      parts.push({ functions, remarks: readRemarks(log, ownFiles) });
    }
    return joinInspections(parts, filterNames);
  });
}
