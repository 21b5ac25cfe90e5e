// Runs a challenge's solution under the models, on the examiner's cases, just as its tests run.
import { type Grade, incorrect, type TestResult } from '../grade/grade.ts';
import { testSolution } from '../grade/grading.ts';
import { SOLUTION } from '../grade/projects.ts';
import { describeFailures } from '../grade/sentences.ts';
import { PUBLIC_SEED } from '../grade/tests.ts';
import type { Launch } from '../harness/program.ts';
import { LIMITS } from '../limits.ts';
import { type Instrumented, SLOWDOWN } from './explain.ts';
import { type Explanation, type Race, readRows, toRace, wholeRun } from './explanation.ts';
import type { Geometry } from './geometry.ts';
import { type ProfileMessage, withModels } from './protocol.ts';
import { describeRace, RACE_ADVICE } from './sentences.ts';

export interface SolutionPrograms {
  examiner: Launch;
  solution: Instrumented;
}

async function runCases(
  { examiner, solution }: SolutionPrograms,
  groups: TestResult['group'][],
  { geometry, signal }: { geometry?: Geometry; signal?: AbortSignal },
): Promise<{ tests: TestResult[]; races: Race[]; variants: Explanation['variants'] }> {
  const rows = await readRows(solution.module);
  const races: Race[] = [];
  const profiles: ProfileMessage[] = [];
  const submission = withModels(solution.launch, {
    counting: geometry && { rows: rows.length, geometry },
    onRace: (race) => races.push(toRace(race, rows)),
    onProfile: (profile) => profiles.push(profile),
  });
  const seeds = Object.fromEntries(groups.map((group) => [group, PUBLIC_SEED]));
  const seconds = SLOWDOWN * LIMITS.callSeconds;
  const tests = await testSolution({ examiner, submission }, seeds, { seconds, signal });
  const variants = profiles.length > 0 ? [wholeRun(SOLUTION, profiles, rows)] : [];
  return { tests, races, variants };
}

/** Explains one round of the workload. */
export async function explainSolution(
  programs: SolutionPrograms,
  options: { geometry: Geometry; signal?: AbortSignal },
): Promise<Explanation> {
  const { tests, races, variants } = await runCases(programs, ['workload'], options);
  const error = tests.find((test) => test.error)?.error;
  return { geometry: options.geometry, variants, races, skipped: [], error };
}

/** Returns only races, since the models' slowness might itself cause a wrong answer. */
export async function findRaces(
  programs: SolutionPrograms,
  groups: TestResult['group'][],
  signal?: AbortSignal,
): Promise<Race[]> {
  const { races } = await runCases(programs, groups, { signal });
  // A race with a line of the solution on both sides is the most useful, so it comes first.
  return races.sort((a, b) => b.lines.length - a.lines.length);
}

export function raceTest([race]: Race[]): TestResult {
  const test = { name: 'no data race', group: 'public' } as const;
  if (!race) return { ...test, status: 'passed' };
  return { ...test, status: 'failed', message: `${describeRace(race, 1)} ${RACE_ADVICE}` };
}

export function withRaceTest(grade: Grade, test: TestResult): Grade {
  const tests = [...grade.tests, test];
  if (test.status === 'passed') return { ...grade, tests };
  return incorrect(describeFailures(tests), { tests, seeds: grade.seeds });
}
