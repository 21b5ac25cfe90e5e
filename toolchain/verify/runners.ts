// Each way of running a lab, behind one interface.

import type { Engine } from '../../engine/course/recordings.ts';
import type { Lab } from '../../engine/manifest/lab.ts';
import type { Results } from '../../engine/measure/results.ts';
import type { Warning } from '../../engine/measure/warnings.ts';
import { runProgram } from '../../engine/run/run.ts';
import { findNativeCompiler } from '../native/compiler.ts';
import { type Prepared, prepareNative, prepareWasm } from '../programs/prepare.ts';

export interface LabJob {
  lab: Lab;
  checkOnly: boolean;
  onProgress(done: number): void;
}

export interface LabRun {
  built: Prepared['built'];
  results?: Results;
  warnings: Warning[];
}

export interface Runner {
  run(job: LabJob): Promise<LabRun>;
  close(): Promise<void>;
}

async function runInThisProcess({ launch, built }: Prepared, job: LabJob): Promise<LabRun> {
  const warnings: Warning[] = [];
  const { results } = await runProgram(launch, {
    rules: job.lab.manifest,
    checkOnly: job.checkOnly ? 'all' : undefined,
    onResults: ({ done }) => job.onProgress(done),
    onWarning: (warning) => warnings.push(warning),
  });
  return { built, results, warnings };
}

/** Throws at once if this computer lacks the engine. The function that it returns starts it. */
export async function findRunner(
  engine: Engine,
  compilerName?: string,
): Promise<() => Promise<Runner>> {
  if (engine === 'native') {
    const compiler = findNativeCompiler(compilerName);
    return async () => ({
      run: async (job) => runInThisProcess(await prepareNative(job.lab.project, compiler), job),
      close: async () => {},
    });
  }
  if (engine !== 'node') return (await import('./browser.ts')).findBrowserRunner(engine);
  return async () => {
    const tools = await (await import('../wasm/tools.ts')).WasmTools.ensure();
    return {
      async run(job) {
        // The compiler's thread goes on optimising itself after a build, and would take a core.
        const prepared = await prepareWasm(job.lab.project, tools).finally(() => tools.close());
        return runInThisProcess(prepared, job);
      },
      close: async () => {},
    };
  };
}
