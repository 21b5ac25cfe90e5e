// Statistics of a whole class, for an assignment's dashboard and leaderboard.
import type { Member } from '../store/rows.ts';
import type { GradebookRow } from './gradebook-rows.ts';
import type { ScoredAttempt } from './marks.ts';

export interface Bin {
  label: string;
  count: number;
}

const SPEEDUP_EDGES = [0, 1.2, 1.5, 2, 3, 5, 8, 12, 20];

function binned(values: number[], edges: number[], label: (edge: number) => string): Bin[] {
  return edges.map((edge, i) => ({
    label: label(edge),
    count: values.filter((value) => value >= edge && value < (edges[i + 1] ?? Infinity)).length,
  }));
}

/** Histograms of the score and the speed-up of each learner's best attempt. */
export function distributions(rows: GradebookRow[]): Record<'scores' | 'speedups', Bin[]> {
  const bests = rows.flatMap(({ summary }) => summary.best ?? []);
  const [scores, speedups] = [
    bests.flatMap(({ score }) => score ?? []),
    bests.flatMap(({ speedup }) => speedup ?? []),
  ];
  const tens = Array.from({ length: 11 }, (_, i) => i * 10);
  return {
    scores: binned(scores, tens, (edge) => (edge < 100 ? `${edge}+` : '100')),
    speedups: binned(speedups, SPEEDUP_EDGES, (edge) => (edge ? `${edge}x+` : '<1.2x')),
  };
}

/** Counts the learners who have failed each test, with the commonest failure first. */
export function commonFailures(rows: GradebookRow[]): Bin[] {
  const failures = rows.flatMap(({ summary }) => [
    ...new Set<string>(summary.attempts.flatMap((one) => JSON.parse(one.failed_tests ?? '[]'))),
  ]);
  return [...Map.groupBy(failures, (name) => name)]
    .map(([label, all]) => ({ label, count: all.length }))
    .sort((a, b) => b.count - a.count);
}

/** Ranks learners by score, and then by speed-up, which goes on rising after full marks. */
export function ranking(rows: GradebookRow[]): { member: Member; attempt: ScoredAttempt }[] {
  const better = (a: ScoredAttempt, b: ScoredAttempt): number =>
    (b.score ?? 0) - (a.score ?? 0) || (b.speedup ?? 0) - (a.speedup ?? 0);
  return rows
    .flatMap(({ member, summary }) => {
      const [attempt] = summary.attempts.filter(({ score }) => score).sort(better);
      return attempt ? { member, attempt } : [];
    })
    .sort((a, b) => better(a.attempt, b.attempt) || a.attempt.received_at - b.attempt.received_at);
}
