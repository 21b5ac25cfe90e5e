// `hotloop run --sanitize`
import { toFailure } from '../../engine/errors.ts';
import type { Sanitizer } from '../../engine/native/sanitizers.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { sanitizeNative, sanitizeWasm } from '../../toolchain/programs/sanitize.ts';
import type { Subject } from '../../toolchain/programs/subject.ts';
import { printDiagnostics, printJson } from '../print/output.ts';
import type { RunOptions } from './run.ts';

/** Prints what a sanitizer found, beyond the one line that the error itself gives. */
function printFindings(error: unknown, native = false): void {
  const { kind, log, diagnostics = [] } = toFailure(error);
  if (kind !== 'crash') return;
  if (!native) printDiagnostics(diagnostics.slice(1));
  else if (log) console.error(terminalText(`${log}\n`));
}

export async function sanitize(
  subject: Subject,
  wanted: Sanitizer[],
  options: RunOptions,
): Promise<void> {
  const check = options.native ? sanitizeNative : sanitizeWasm;
  const { output, rows } = await check(subject, wanted, {
    ...options,
    onBuilt: printDiagnostics,
  }).catch((error: unknown) => {
    if (!options.json) printFindings(error, options.native);
    throw error;
  });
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
