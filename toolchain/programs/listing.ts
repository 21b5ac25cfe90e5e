// What either target's compiler makes of a project.

import { wasmListing } from '../../engine/course/code-judge.ts';
import type { RecordedListing } from '../../engine/course/listings.ts';
import type { Project } from '../../engine/source/project.ts';
import type { Target } from '../../engine/target.ts';
import { findNativeCompiler } from '../native/compiler.ts';
import { inspectNative } from '../native/inspect.ts';
import { type CompilerOptions, splitFlags } from '../native/options.ts';
import type { WasmTools } from '../wasm/tools.ts';
import { withWasmTools } from './prepare.ts';

export async function listWasm(project: Project, tools: WasmTools): Promise<RecordedListing> {
  const { CLANG_VERSION } = await import('../wasm/packages.ts');
  const madeBy = `Clang ${Number.parseInt(CLANG_VERSION, 10)}`;
  return { ...wasmListing(await tools.inspect(project)), madeBy };
}

export async function listCode(
  project: Project,
  target: Target,
  options: CompilerOptions = {},
): Promise<RecordedListing> {
  if (target === 'wasm') return withWasmTools((tools) => listWasm(project, tools));
  const compiler = findNativeCompiler(options.compiler);
  const inspection = await inspectNative(project, compiler, { flags: splitFlags(options.flags) });
  const { family, processor, version } = compiler;
  return { ...inspection, compiler: family, set: processor, madeBy: version };
}
