import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Session } from '../../engine/harness/session.ts';
import { launchNative } from '../../engine/node/native.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { buildNative } from '../../toolchain/native/build.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';

/** Whether the task that started the tests could not get one of these Debian packages. */
export const lacks = (...packages) =>
  packages.some((name) => process.env.HOTLOOP_MISSING_TOOLS?.split(' ').includes(name));

export const programPath = (name) => join(ROOT, 'tests', 'programs', name);
export const programText = (name) => readFileSync(programPath(name), 'utf8');

export function programProject(name, build = {}) {
  const files = [{ name: name.split('/').at(-1), text: programText(name) }];
  return { files, build: { ...DEFAULT_BUILD, ...build } };
}

let tools = null;

export function wasmTools() {
  tools ??= WasmTools.ensure();
  return tools;
}

export async function closeTools() {
  (await tools)?.close();
}

/** Builds with the real compiler of a target. */
export async function buildFor(target, project) {
  if (target === 'native') {
    const { executable, diagnostics } = await buildNative(project, findNativeCompiler());
    return { launch: launchNative(executable), diagnostics };
  }
  const { module, diagnostics } = await (await wasmTools()).build(project);
  return { launch: (await wasmTools()).launch(module), diagnostics };
}

/** One sample of every point, by name, with no timing involved. */
export async function sampleAll(launch, iterations, wanted = (points) => points) {
  const session = new Session(launch, { callSeconds: 120 });
  try {
    const ready = await session.waitUntilReady();
    const points = ready.points.map((point, index) => ({ ...point, index }));
    const samples = new Map();
    for (const point of wanted(points)) {
      const sample = await session.sample(point, point.fixedIterations || iterations);
      samples.set(point.name, { point, ...sample });
    }
    return samples;
  } finally {
    session.close();
  }
}
