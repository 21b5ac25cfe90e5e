// Runs a module that was built with UBSan, and gathers what it reports. Nothing is timed.

import { type Diagnostic, HotloopError, toFailure } from '../errors.ts';
import type { Launch } from '../harness/program.ts';
import { type Project, projectPath } from '../source/project.ts';
import { type RunOptions, runProgram } from './run.ts';

/** As wasm-kernels/runtime/harness/wasm/undefined.cpp prints it. */
const REPORT = /\n(.*?):(\d+):(\d+): runtime error: (.*)\n/g;

export interface CleanRun {
  /** How many benchmarks were called. None, for an ordinary program. */
  rows: number;
  output: string;
}

function undefinedFindings(output: string, { files }: Project): Diagnostic[] {
  const found = [...output.matchAll(REPORT)].map(
    ([, path = '', line, column, text]): Diagnostic => {
      const file = projectPath(path);
      if (files.some(({ name }) => name === file)) {
        const place = { file, line: Number(line), column: Number(column) };
        return { severity: 'error', message: `${text}.`, ...place };
      }
      const header = file.split('/').at(-1);
      return { severity: 'error', message: `In the library's ${header}, which you call: ${text}.` };
    },
  );
  // A template, or an inlined function, reports its line once for each copy.
  return [
    ...new Map(
      found.map((one) => [one.line ? `${one.file}:${one.line}:${one.column}` : one.message, one]),
    ).values(),
  ];
}

/** Throws a `crash` whose diagnostics are the findings, if there are any. */
export async function checkForUndefined(
  launch: Launch,
  project: Project,
  options: RunOptions = {},
): Promise<CleanRun> {
  let output = '';
  const onOutput = (text: string): void => {
    output += text;
  };
  const requireNoFindings = (): void => {
    const diagnostics = undefinedFindings(output, project);
    const [first] = diagnostics;
    if (!first) return;
    const { file, line } = first;
    throw new HotloopError('crash', `UBSan: ${first.message}`, { file, line, diagnostics });
  };
  const { results } = await runProgram(launch, { ...options, checkOnly: 'all', onOutput }).catch(
    (error: unknown) => {
      // A crash or a hang that follows undefined behaviour is only its symptom.
      if (toFailure(error).kind !== 'cancelled') requireNoFindings();
      throw error;
    },
  );
  requireNoFindings();
  return { rows: results?.rows.length ?? 0, output };
}
