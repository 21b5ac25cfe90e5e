import { HotloopError } from './errors.ts';
import type { Launch } from './harness/program.ts';
import { Session, type SessionOptions } from './harness/session.ts';
import { type MeasureOptions, measure } from './measure/measure.ts';
import type { Results } from './measure/results.ts';

export type RunOptions = SessionOptions & MeasureOptions;

export interface Outcome {
  /** Absent for an ordinary program, which only prints. */
  results?: Results;
}

/** Runs a built program to its end on either target, and measures the benchmarks that it offers. */
export async function runProgram(launch: Launch, options: RunOptions = {}): Promise<Outcome> {
  const session = new Session(launch, options);
  try {
    const greeting = await session.greeting();
    if (greeting.type === 'ready' && greeting.points.length === 0) throw nothingToRun();
    const results =
      greeting.type === 'ready' ? await measure(session, greeting, options) : undefined;
    const { status } = await session.finish();
    if (status !== 0) throw new HotloopError('crash', `The program exited with status ${status}.`);
    return { results };
  } finally {
    session.close();
  }
}

function nothingToRun(): HotloopError {
  return new HotloopError(
    'input',
    'The file registers no benchmark and has no main() of its own, so there is nothing to run. ' +
      'Add BENCHMARK(your_function). If its benchmarks are inside an #if for x86 or Linux, ' +
      'run it with `hotloop run FILE --native`.',
  );
}
