// A grade in words, for the page, the terminal and a learner's report alike.
import type { Failure } from '../errors.ts';
import { type Estimate, MIN_VALUES } from '../measure/statistics.ts';
import { formatQuantity, formatRatio, formatTime } from '../report/format.ts';
import type { Table } from '../report/table.ts';
import { type Grade, incorrect, type Measured, ROLES, type TestResult } from './grade.ts';

/** The sentence has no hidden test's input or output, so it is safe to show to anyone. */
export function describeFailures(tests: TestResult[]): string {
  const failed = tests.filter(({ status }) => status === 'failed');
  const [first] = failed;
  if (!first) return `All ${tests.length} tests pass.`;
  if (first.group === 'workload')
    return `It passes the tests, but fails on the timed input “${first.name}”.`;
  const kind = failed.every(({ group }) => group === 'hidden') ? 'hidden ' : '';
  return failed.length === 1
    ? `It fails the ${kind}test “${first.name}”.`
    : `It fails ${failed.length} ${kind}tests, of which the first is “${first.name}”.`;
}

export function titleOf({ of, name }: Pick<Measured, 'of' | 'name'>): string {
  const titles = { time: 'Time for the workload', 'worst-case': 'Time of the slowest case' };
  return of === 'count' ? name.replace(/^./, (letter) => letter.toUpperCase()) : titles[of];
}

export function formatFigure({ of }: Pick<Measured, 'of'>, value: number): string {
  return of === 'count' ? formatQuantity(value) : formatTime(value);
}

export function describeScore(measures: Measured[]): string {
  const sentences = measures.map((measure) => {
    const [own, best] = [measure.speedup, measure.reference_speedup].map(({ value }) =>
      formatRatio(value),
    );
    if (measure.of === 'time')
      return `It is ${own} as fast as the starter, and the reference is ${best}.`;
    const [starter, submission, reference] = ROLES.map((name) =>
      formatFigure(measure, measure[name].value),
    );
    return `${titleOf(measure)}: ${submission}, against the starter's ${starter} and the reference's ${reference}.`;
  });
  return sentences.join(' ');
}

export function describeStatus({ status, score }: Pick<Grade, 'status' | 'score'>): string {
  return { graded: `${score} of 100`, incorrect: 'Incorrect: 0 of 100', inconclusive: 'No score' }[
    status
  ];
}

export function measureTable(measure: Measured, own = 'submission'): Table {
  const show = (value: number): string => formatFigure(measure, value);
  const row = (name: string, { value, low, high }: Estimate): string[] => [
    name,
    show(value),
    `${show(low)} to ${show(high)}`,
  ];
  return {
    columns: [
      titleOf(measure),
      'Median',
      measure.rounds.starter.length < MIN_VALUES ? 'Range' : '99% interval',
    ].map((title, i) => ({
      title,
      numeric: i > 0,
    })),
    rows: ROLES.map((name) => row(name === 'submission' ? own : name, measure[name])),
    sizes: ROLES.map((name) => measure[name].value),
  };
}

/**
 * The grade of a solution that did not build. A link error usually means a broken challenge rule.
 */
export function gradeForBuildFailure(error: Failure): Grade {
  let { message } = error;
  if (error.code === 'duplicate-main') {
    message =
      'The solution has a main(). Remove it: the challenge has its own, which calls your code.';
  } else if (error.code === 'undefined-symbol') {
    message += ' Keep the name and the parameters that task.h declares.';
  }
  const what = { compile: 'It does not compile', link: 'It does not link' }[error.kind as string];
  const line = error.line ? ` Line ${error.line}:` : '';
  return incorrect(`${what ?? 'It cannot be built'}.${line} ${message}`, {
    error: { ...error, message },
  });
}
