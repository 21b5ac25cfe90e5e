import { deadline, HotloopError } from '../errors.ts';
import type { Launch } from '../harness/program.ts';
import type { FileProblem, Ready } from '../harness/protocol.ts';
import type { Sampler, SessionOptions } from '../harness/session.ts';
import { Supervisor } from '../harness/supervisor.ts';
import { LIMITS } from '../limits.ts';
import { type CheckScope, check } from '../measure/check.ts';
import { missingComplexityN } from '../measure/complexity.ts';
import { type MeasureOptions, measure } from '../measure/measure.ts';
import { joinResults, measuredRows, type Results } from '../measure/results.ts';
import { unsupportedWarning, type Warning, warningsAbout } from '../measure/warnings.ts';

export interface RunOptions
  extends Omit<SessionOptions, 'onUnsupported' | 'onNotice' | 'onRunTime'>,
    MeasureOptions {
  /** Only calls the benchmarks for their answers. The resulting times mean nothing. */
  checkOnly?: CheckScope;
  /** Called once for each warning, even in a run that later fails. */
  onWarning?: (warning: Warning) => void;
}

export interface Outcome {
  /** Absent for an ordinary program, which only prints. */
  results?: Results;
  /** The wall time of an ordinary program, unless it left by `_exit`. */
  programNs?: number;
}

const UNSUPPORTED_REPORTED = 3;
const NOTICES_REPORTED = 10;

/** A limit on the whole run, which replaces the usual limit on each call. */
export function timeLimit(seconds: number | undefined): RunOptions {
  return seconds === undefined ? {} : { signal: deadline(seconds), callSeconds: seconds };
}

/**
 * Runs a built program to its end on either target, and measures the benchmarks that it offers. If
 * a row crashes, the others are still measured and given to `onResults`, and then this throws.
 */
export async function runProgram(launch: Launch, options: RunOptions = {}): Promise<Outcome> {
  const warn = (warning: Warning): void => options.onWarning?.(warning);
  const warnUnsupported = firstFew(UNSUPPORTED_REPORTED, (message) =>
    warn({ kind: 'unsupported', message }),
  );
  const onUnsupported = (attempt: string, file: FileProblem): void =>
    warnUnsupported(unsupportedWarning(attempt, file).message);
  const onNotice = firstFew(NOTICES_REPORTED, (message) => warn({ kind: 'ignored', message }));
  let programNs: number | undefined;
  const onRunTime = (ns: number): void => {
    programNs = ns;
  };
  const program = new Supervisor(launch, { ...options, onUnsupported, onNotice, onRunTime });
  let results: Results | undefined;
  let empty: Ready | undefined;
  let isTimed = false;
  try {
    let reply = await program.advance();
    for (let rows = 0; reply.type === 'ready'; ) {
      rows += Math.max(reply.points.length, 1);
      if (rows > LIMITS.rows) throw endlessRuns();
      const scope = checkScope(reply, options);
      isTimed = !scope;
      if (reply.points.length === 0) empty ??= reply;
      else results = await addResults(results, program, reply, scope, options);
      reply = await program.advance();
    }
    if (empty && !results) throw nothingToRun(empty.whyEmpty);
    if (empty?.whyEmpty) onNotice(empty.whyEmpty);
    if (program.failure) throw HotloopError.from(program.failure);
    if (reply.status !== 0) {
      throw new HotloopError('crash', `The program exited with status ${reply.status}.`);
    }
    return results ? { results } : { programNs };
  } catch (error) {
    // What goes wrong after a row has failed is often only its consequence.
    const isStopped = options.signal?.aborted;
    throw program.failure && !isStopped ? HotloopError.from(program.failure) : error;
  } finally {
    program.close();
    if (isTimed && results) {
      warningsAbout(results).forEach(warn);
      missingComplexityN(measuredRows(results.rows)).forEach(onNotice);
    }
  }
}

function checkScope({ dryRun }: Ready, { checkOnly, rules }: RunOptions): CheckScope | undefined {
  return checkOnly ?? (rules?.simulation || dryRun ? 'all' : undefined);
}

/** Measures the rows of one call of `RunSpecifiedBenchmarks`, after those of the earlier calls. */
async function addResults(
  earlier: Results | undefined,
  sampler: Sampler,
  ready: Ready,
  scope: CheckScope | undefined,
  { rules, onResults }: MeasureOptions,
): Promise<Results> {
  const options = {
    rules,
    onResults: (soFar: Results) => onResults?.(joinResults(earlier, soFar)),
  };
  const later = scope ? check(sampler, ready, scope, options) : measure(sampler, ready, options);
  return joinResults(earlier, await later);
}

/** Passes on each different text once, up to a number of them. */
function firstFew(most: number, report: (text: string) => void): (text: string) => void {
  const seen = new Set<string>();
  return (text) => {
    if (seen.has(text) || seen.size === most) return;
    seen.add(text);
    report(text);
  };
}

function endlessRuns(): HotloopError {
  return new HotloopError(
    'input',
    `main() has called RunSpecifiedBenchmarks for more than ${LIMITS.rows} rows. Look for a loop around it that never ends.`,
  );
}

/** `why` is the harness's reason, if benchmarks are registered and none was selected. */
export function nothingToRun(why?: string): HotloopError {
  if (why) return new HotloopError('input', why);
  return new HotloopError(
    'input',
    'The file registers no benchmark, so there is nothing to measure. Add ' +
      'BENCHMARK(your_function), or a main() of your own. If its benchmarks are inside an #if ' +
      'for x86 or Linux, run it with `hotloop run FILE --native`.',
  );
}
