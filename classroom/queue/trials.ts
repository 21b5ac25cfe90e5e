// A trial checks that a machine can grade an assignment reliably. Before a worker marks anything
// for the assignment, it grades the reference and the starter, whose scores are known.
import type { Challenge } from '../../engine/grade/challenge.ts';
import { formatRatio } from '../../engine/report/format.ts';
import type { JobResult, Machine } from '../../grader/worker/protocol.ts';
import { DAY } from '../common/time.ts';
import type { Database } from '../store/database.ts';
import type { Assignment, Trial } from '../store/rows.ts';

const [REFERENCE_AT_LEAST, STARTER_AT_MOST] = [95, 5];

export interface TrialVerdict {
  isFit: boolean;
  message: string;
}

export const trialsOf = (db: Database, { id }: Assignment): Trial[] =>
  db.all<Trial>`SELECT * FROM trials WHERE assignment_id = ${id} ORDER BY made_at DESC`;

export function forgetTrials(db: Database, { id }: Assignment): void {
  db.run`DELETE FROM trials WHERE assignment_id = ${id}`;
}

/**
 * Returns the assignments that `machine` has not trialled yet, among those that are still open or
 * have queued jobs. Without a machine, it returns the ones that no machine has trialled.
 */
export function assignmentsAwaitingTrial(db: Database, machine?: Machine): Assignment[] {
  const key = machine ? JSON.stringify(machine) : null;
  return db.all<Assignment>`
    SELECT * FROM assignments a
    WHERE NOT EXISTS (SELECT 1 FROM trials WHERE assignment_id = a.id AND coalesce(machine = ${key}, 1))
      AND (due_at + (late_days + 1) * ${DAY} > ${db.now()} OR id IN (
        SELECT assignment_id FROM jobs j CROSS JOIN submissions s ON s.id = j.submission_id))
    ORDER BY opens_at`;
}

export const needsTrial = (db: Database, assignment: Assignment, machine: Machine): boolean =>
  assignmentsAwaitingTrial(db, machine).some(({ id }) => id === assignment.id);

export async function runTrial(
  challenge: Challenge,
  grade: (source: string) => Promise<JobResult>,
): Promise<TrialVerdict> {
  const unfit = (message: string): TrialVerdict => ({ isFit: false, message });
  const findings: string[] = [];
  for (const name of ['reference', 'starter'] as const) {
    const result = await grade(challenge[name]);
    if ('declined' in result) return unfit(`It declines the work. ${result.declined}`);
    const { status, score, message, measures } = result.grade;
    if (status !== 'graded' || score === null) return unfit(`The ${name} is ${status}. ${message}`);
    const gain = formatRatio(measures[0]?.speedup.value ?? 1);
    findings.push(
      `The ${name} scores ${score}${name === 'reference' ? `, with a gain of ${gain}` : ''}.`,
    );
    if (name === 'reference' ? score < REFERENCE_AT_LEAST : score > STARTER_AT_MOST) {
      return unfit(`${findings.join(' ')} This machine is too noisy for the challenge.`);
    }
  }
  return { isFit: true, message: findings.join(' ') };
}

/** Stores nothing if the assignment's challenge was replaced during the trial. */
export function storeTrial(
  db: Database,
  tried: Assignment,
  machine: Machine,
  verdict: TrialVerdict,
): void {
  db.run`
    INSERT OR REPLACE INTO trials (assignment_id, machine, made_at, is_fit, message)
    SELECT id, ${JSON.stringify(machine)}, ${db.now()}, ${Number(verdict.isFit)}, ${verdict.message}
    FROM assignments WHERE id = ${tried.id} AND revision = ${tried.revision}`;
}
