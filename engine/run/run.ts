import { deadline, HotloopError } from '../errors.ts';
import type { Launch } from '../harness/program.ts';
import { Session, type SessionOptions } from '../harness/session.ts';
import { type CheckScope, check } from '../measure/check.ts';
import { type MeasureOptions, measure } from '../measure/measure.ts';
import type { Results } from '../measure/results.ts';
import { unsupportedWarning, type Warning, warningsAbout } from '../measure/warnings.ts';

export interface RunOptions extends Omit<SessionOptions, 'onUnsupported'>, MeasureOptions {
  /** Only calls the benchmarks for their answers. The resulting times mean nothing. */
  checkOnly?: CheckScope;
  /** Called once for each warning, even in a run that later fails. */
  onWarning?: (warning: Warning) => void;
}

export interface Outcome {
  /** Absent for an ordinary program, which only prints. */
  results?: Results;
}

const UNSUPPORTED_REPORTED = 3;

/** A limit on the whole run, which replaces the usual limit on each call. */
export function timeLimit(seconds: number | undefined): RunOptions {
  return seconds === undefined ? {} : { signal: deadline(seconds), callSeconds: seconds };
}

/** Runs a built program to its end on either target, and measures the benchmarks that it offers. */
export async function runProgram(launch: Launch, options: RunOptions = {}): Promise<Outcome> {
  const attempts = new Set<string>();
  const onUnsupported = (attempt: string): void => {
    if (attempts.has(attempt) || attempts.size === UNSUPPORTED_REPORTED) return;
    attempts.add(attempt);
    options.onWarning?.(unsupportedWarning(attempt));
  };
  const session = new Session(launch, { ...options, onUnsupported });
  try {
    const ready = await session.waitUntilReady();
    if (ready.type === 'ready' && ready.points.length === 0) throw nothingToRun();
    let results: Results | undefined;
    const scope = options.checkOnly ?? (options.rules?.simulation ? 'all' : undefined);
    if (ready.type === 'ready' && scope) {
      results = await check(session, ready, scope, options);
    } else if (ready.type === 'ready') {
      results = await measure(session, ready, options);
      for (const warning of warningsAbout(results)) options.onWarning?.(warning);
    }
    const { status } = await session.finish();
    if (status !== 0) throw new HotloopError('crash', `The program exited with status ${status}.`);
    return { results };
  } finally {
    session.close();
  }
}

export function nothingToRun(): HotloopError {
  return new HotloopError(
    'input',
    'The file registers no benchmark, so there is nothing to measure. Add ' +
      'BENCHMARK(your_function), or a main() of your own. If its benchmarks are inside an #if ' +
      'for x86 or Linux, run it with `hotloop run FILE --native`.',
  );
}
