// A grade as Gradescope's results.json.
import type { Grade, TestResult } from '../../engine/grade/grade.ts';

export interface Results {
  /** Absent where there is no score. Gradescope then reports a failure, and not a zero. */
  score?: number;
  output: string;
  execution_time: number;
  tests: { name: string; status: 'passed' | 'failed'; output?: string; visibility: 'visible' }[];
  leaderboard?: { name: string; value: number; order: 'desc' }[];
}

const NO_SCORE = 'This is not a zero. Submit again, or tell staff.';

/** The learner sees all of `grade`. */
export function resultsOf(
  grade: Grade,
  { points, seconds, output }: { points: number; seconds: number; output: string },
): Results {
  const speedup = grade.status === 'graded' && grade.measures[0]?.speedup.value;
  const testOf = ({ name, group, status, message }: TestResult): Results['tests'][number] => ({
    name: group === 'public' ? name : `${name} (${group})`,
    status: status === 'passed' ? 'passed' : 'failed',
    output: status === 'skipped' ? 'It was not run, after an earlier failure.' : message,
    visibility: 'visible',
  });
  return {
    score: grade.score === null ? undefined : Math.round(grade.score * points) / 100,
    output: output + (grade.score === null ? `\n${NO_SCORE}` : ''),
    execution_time: Math.round(seconds),
    // Tests without scores would add up to a zero.
    tests: grade.score === null ? [] : grade.tests.map(testOf),
    leaderboard: speedup
      ? [{ name: 'Speed-up', value: Number(speedup.toPrecision(3)), order: 'desc' }]
      : undefined,
  };
}
