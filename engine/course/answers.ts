// Checks that a lab computes the same answer in every variant and on every target.

import { type Manifest, selectorsOf } from '../manifest/lab.ts';
import { isClose } from '../measure/compare.ts';
import { measuredRows, type Results } from '../measure/results.ts';

export interface NamedRun {
  /** The engine that ran the lab, such as "node". */
  engine: string;
  results: Results;
}

function problemsWithin({ engine, results }: NamedRun, manifest: Manifest): string[] {
  const { points, rows, comparisons } = results;
  const absent = manifest.claims
    .filter(({ cores }) => cores <= results.machine.cores)
    .flatMap(selectorsOf)
    .filter(({ variant, args, threads }) =>
      points.every(
        (p) => p.variant !== variant || p.threads !== threads || `${p.args}` !== `${args}`,
      ),
    );
  const isChecked = !('unchecked' in manifest.answers);
  const problems = [
    ...absent.map((one) => `a claim names ${JSON.stringify(one)}, which the lab does not register`),
    ...rows.flatMap((row) =>
      row.status === 'skipped' && row.reason === 'error'
        ? [`${row.point.name} failed: ${row.message}`]
        : [],
    ),
    ...measuredRows(rows)
      .filter(({ check }) => isChecked && check === undefined)
      .map(({ point }) => `${point.name} does not call hotloop::check`),
    ...comparisons
      .filter(({ answer }) => answer === 'differs')
      .map(
        ({ baseline, variant }) => `${variant.name} and ${baseline.name} give different answers`,
      ),
  ];
  return [...new Set(problems)].map((problem) => `In ${engine}, ${problem}.`);
}

function problemsBetween(first: NamedRun, second: NamedRun, { answers }: Manifest): string[] {
  if ('unchecked' in answers) return [];
  const theirs = new Map(measuredRows(second.results.rows).map((row) => [row.point.name, row]));
  return measuredRows(first.results.rows).flatMap(({ point, check }) => {
    const other = theirs.get(point.name)?.check;
    return check === undefined || other === undefined || isClose(check, other, answers.tolerance)
      ? []
      : [`${point.name} gives ${check} in ${first.engine}, but ${other} in ${second.engine}.`];
  });
}

/** A sentence for each problem within a run, or between the first run and another. */
export function answerProblems(manifest: Manifest, runs: NamedRun[]): string[] {
  const [first, ...others] = runs;
  return [
    ...runs.flatMap((run) => problemsWithin(run, manifest)),
    ...others.flatMap((other) => (first ? problemsBetween(first, other, manifest) : [])),
  ];
}
