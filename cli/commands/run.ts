import { type Diagnostic, HotloopError } from '../../engine/errors.ts';
import type { Launch } from '../../engine/harness/program.ts';
import { DEFAULT_RULES, type Results } from '../../engine/measure/results.ts';
import type { Warning } from '../../engine/measure/warnings.ts';
import { launchNative } from '../../engine/node/native.ts';
import { resultsDocument, type Target } from '../../engine/report/document.ts';
import { describeExtras, describeResults } from '../../engine/report/sentence.ts';
import { resultsTable } from '../../engine/report/table.ts';
import { runProgram } from '../../engine/run.ts';
import { printDiagnostics, printJson, printTable, showProgress, terminalText } from '../output.ts';
import { showStatus } from '../setup/progress.mjs';
import { findSubject, type Subject } from '../subject.ts';

export interface RunOptions {
  native?: boolean;
  timeout?: number;
  json?: boolean;
}

interface Prepared {
  launch: Launch;
  engine: string;
  diagnostics: Diagnostic[];
}

// Each target's tools are imported only when used, so a native run never sets up the wasm ones.
const PREPARE: Record<Target, (subject: Subject) => Promise<Prepared>> = {
  async native({ project }) {
    const { buildNative, findNativeCompiler } = await import('../toolchain/native.ts');
    const compiler = findNativeCompiler();
    const { executable, diagnostics } = await buildNative(project, compiler);
    return { launch: launchNative(executable), engine: compiler.version, diagnostics };
  },
  async wasm({ project }) {
    const { WasmTools } = await import('../toolchain/wasm.ts');
    const tools = await WasmTools.ensure();
    const { module, diagnostics } = await tools
      .build(project, { onStage: () => showStatus('Compiling ...') })
      .finally(() => tools.close());
    return { launch: tools.launch(module), engine: `Node ${process.versions.node}`, diagnostics };
  },
};

export async function run(what: string[], { native, timeout, json }: RunOptions): Promise<void> {
  const subject = findSubject(what);
  const { manifest } = subject;
  const target = native ? 'native' : 'wasm';
  if (manifest && !manifest.targets.includes(target)) {
    const advice = native ? 'Leave out --native.' : 'Add --native.';
    throw new HotloopError(
      'input',
      `${subject.name} does not run on the ${target} target. ${advice}`,
    );
  }
  const { launch, engine, diagnostics } = await PREPARE[target](subject);
  showStatus('');
  printDiagnostics(diagnostics);

  let results: Results | undefined;
  let output = '';
  const warnings: Warning[] = [];
  const document = (): object => ({
    ...resultsDocument(
      results,
      { target, engine, executable: subject.name, date: new Date() },
      warnings,
    ),
    output,
  });
  try {
    await runProgram(launch, {
      rules: manifest ?? DEFAULT_RULES,
      ...deadline(timeout),
      onResults(soFar) {
        results = soFar;
        showProgress('Measuring', soFar.done);
      },
      onWarning(warning) {
        if (manifest?.expectedWarnings.includes(warning.kind)) return;
        warnings.push(warning);
        showStatus('');
        printDiagnostics([{ severity: 'warning', message: warning.message }]);
      },
      onOutput(text) {
        output += text;
        showStatus('');
        if (!json) process.stdout.write(terminalText(text));
      },
    });
  } catch (error) {
    // What was measured before a failure is still worth having.
    showStatus('');
    if (!json && results) printTable(resultsTable(results, manifest));
    throw json ? Object.assign(error as Error, { partial: document() }) : error;
  }

  showStatus('');
  if (json) {
    printJson(document());
  } else if (results) {
    const summary = [describeResults(results, manifest), ...describeExtras(results)];
    console.log(`${terminalText(summary.join('\n'))}\n`);
    printTable(resultsTable(results, manifest));
    console.log(`\nMeasured here: ${target}, ${engine}, ${results.machine.cores} cores.`);
  }
  if (results && hasFailedCheck(results)) process.exitCode = 1;
}

function hasFailedCheck({ comparisons, rows }: Results): boolean {
  return (
    comparisons.some(({ answer }) => answer === 'differs') ||
    rows.some((row) => row.status === 'skipped' && row.reason === 'error')
  );
}

/** A limit on the whole run, which replaces the usual limit on each call. */
function deadline(seconds: number | undefined): { signal?: AbortSignal; callSeconds?: number } {
  if (seconds === undefined) return {};
  const controller = new AbortController();
  const error = new HotloopError('timeout', `The run did not finish in ${seconds} s.`);
  setTimeout(() => controller.abort(error), seconds * 1000).unref();
  return { signal: controller.signal, callSeconds: seconds };
}
