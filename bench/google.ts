// The real Google Benchmark, which our harness is measured against.
import { join } from 'node:path';
import { codeFlags } from '../engine/native/flags.ts';
import { HARNESS } from '../engine/node/paths.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { type Project, translationUnits } from '../engine/source/project.ts';
import { ensureGoogleBenchmark } from '../scripts/native-tools.ts';
import { writeFiles } from '../toolchain/native/build.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { run } from '../toolchain/run.ts';

/** Builds a project with the flags that our own build has, for `use` to run. */
export async function withGoogleBuild<Result>(
  project: Project,
  use: (executable: string) => Promise<Result>,
): Promise<Result> {
  const prefix = await ensureGoogleBenchmark();
  const lib = join(prefix, 'lib');
  const compiler = findNativeCompiler();
  const includes = [join(prefix, 'include'), join(HARNESS, 'lab')].map((path) => `-I${path}`);
  const linking = [`-L${lib}`, `-Wl,-rpath,${lib}`, '-lbenchmark_main', '-lbenchmark', '-pthread'];
  return withScratch(async (cwd) => {
    await writeFiles(cwd, project.files);
    const flags = [...codeFlags(project, compiler, []), ...includes, ...linking, '-o', 'program'];
    await run(compiler.path, [...translationUnits(project), ...flags], { cwd });
    return use(join(cwd, 'program'));
  });
}
