// The real Google Benchmark, which our harness is measured against.
import { join } from 'node:path';
import { run } from '../cli/setup/processes.mjs';
import { ensureGoogleBenchmark } from '../cli/tasks/native-tools.ts';
import { writeFiles } from '../cli/toolchain/native.ts';
import { findNativeCompiler } from '../cli/toolchain/native-compiler.ts';
import { type Project, translationUnits } from '../engine/compile/project.ts';
import { codeFlags } from '../engine/native/flags.ts';
import { HARNESS } from '../engine/node/paths.ts';
import { withScratch } from '../engine/node/scratch.ts';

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
