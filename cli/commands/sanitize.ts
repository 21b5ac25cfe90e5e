// `hotloop run --sanitize`: calls every point briefly, and times nothing.
import { HotloopError, toFailure } from '../../engine/errors.ts';
import { hasFailedCheck, type Results } from '../../engine/measure/results.ts';
import {
  SANITIZER_ENVIRONMENT,
  type Sanitizer,
  sanitizerBuilds,
  sanitizerFinding,
  sanitizerFlags,
} from '../../engine/native/sanitizers.ts';
import { describeExtras, describeResults } from '../../engine/report/sentence.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { runProgram, timeLimit } from '../../engine/run/run.ts';
import { type CleanRun, checkForUndefined } from '../../engine/run/undefined.ts';
import { findNativeCompiler } from '../../toolchain/native/compiler.ts';
import { splitFlags } from '../../toolchain/native/options.ts';
import { prepareNative, withWasmTools } from '../../toolchain/programs/prepare.ts';
import type { Subject } from '../../toolchain/programs/subject.ts';
import { showStatus } from '../../toolchain/progress.ts';
import { printDiagnostics, printJson, showProgress } from '../print/output.ts';
import type { RunOptions } from './run.ts';

const NO_RUNTIME = /cannot find .*(lib[a-z]+san|clang_rt)|library not found for -l\w*san/;

async function runUnder(
  names: Sanitizer[],
  { project, manifest }: Subject,
  options: RunOptions,
): Promise<{ results?: Results; output: string }> {
  const compiler = findNativeCompiler(options.compiler);
  const flags = [...sanitizerFlags(names), ...splitFlags(options.flags)];
  const { launch, diagnostics } = await prepareNative(project, compiler, {
    flags,
    env: SANITIZER_ENVIRONMENT,
  }).catch((error: unknown) => {
    if (!NO_RUNTIME.test(toFailure(error).log ?? '')) throw error;
    const advice = "On Debian or Ubuntu, Clang's are in the package libclang-rt-dev.";
    throw new HotloopError('setup', `${compiler.version} lacks its sanitizer libraries. ${advice}`);
  });
  printDiagnostics(diagnostics);

  let output = '';
  try {
    const { results } = await runProgram(launch, {
      rules: manifest,
      checkOnly: 'thorough',
      ...timeLimit(options.timeout),
      onResults: ({ done }) => showProgress(`Checking (${names.join(', ')})`, done),
      onOutput: (text) => {
        output += text;
      },
    });
    return { results, output };
  } catch (error) {
    const finding = sanitizerFinding(output, project.files);
    if (!finding) throw error;
    if (!options.json) console.error(terminalText(`${finding.log}\n`));
    throw HotloopError.from(finding);
  } finally {
    showStatus('');
  }
}

function inWasm(subject: Subject, wanted: Sanitizer[], options: RunOptions): Promise<CleanRun> {
  if (wanted.some((name) => name !== 'undefined')) {
    const message = 'WebAssembly has only --sanitize undefined. The others need --native.';
    throw new HotloopError('input', message);
  }
  const { project, manifest: rules } = subject;
  return withWasmTools(async (tools) => {
    const { module, diagnostics } = await tools.sanitize(project);
    printDiagnostics(diagnostics);
    const limits = { rules, ...timeLimit(options.timeout) };
    return checkForUndefined(tools.launch(module), project, limits).catch((error: unknown) => {
      // The first is the error's own message.
      if (!options.json) printDiagnostics(toFailure(error).diagnostics?.slice(1) ?? []);
      throw error;
    });
  });
}

async function natively(
  subject: Subject,
  wanted: Sanitizer[],
  options: RunOptions,
): Promise<CleanRun> {
  let output = '';
  let rows = 0;
  for (const names of sanitizerBuilds(wanted)) {
    const { results, ...printed } = await runUnder(names, subject, options);
    [output, rows] = [printed.output, results?.rows.length ?? 0];
    if (results && hasFailedCheck(results)) {
      const wrong = results.comparisons.some(({ answer }) => answer === 'differs');
      const why = wrong ? [describeResults(results, subject.manifest)] : describeExtras(results);
      throw new HotloopError('crash', why.join('\n'));
    }
  }
  return { output, rows };
}

export async function sanitize(
  subject: Subject,
  wanted: Sanitizer[],
  options: RunOptions,
): Promise<void> {
  const { output, rows } = await (options.native ? natively : inWasm)(subject, wanted, options);
  if (options.json) {
    const target = options.native ? 'native' : 'wasm';
    const context = { target, executable: subject.name, sanitizers: wanted };
    printJson({
      context,
      benchmarks: [],
      comparisons: [],
      warnings: [],
      rows_called: rows,
      output,
    });
    return;
  }
  const what = rows > 0 ? `${rows} rows, each called briefly` : 'one run of the program';
  process.stdout.write(terminalText(output));
  console.log(`The sanitizers (${wanted.join(', ')}) found nothing in ${what}. Nothing was timed.`);
}
