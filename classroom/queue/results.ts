// Stores what comes back from a grader. Each function does nothing unless the ticket is still a
// job's, and uses the ticket up in the same transaction, so no submission is ever marked twice.
import { type Grade, inconclusive } from '../../engine/grade/grade.ts';
import type { Machine } from '../../grader/worker/protocol.ts';
import type { Database } from '../store/database.ts';
import type { JobRow } from '../store/rows.ts';
import { newJobToken } from './jobs.ts';

/** The waits before the second, third and fourth tries. After those it goes to staff. */
export const RETRY_MS = [10_000, 60_000, 180_000];
/** A job that takes its grader down this often is not going to be graded. */
const MAX_WORKER_LOSSES = 5;
/** A score with a wider 99% interval than this is tried again, while there are tries left. */
const MAX_INTERVAL_POINTS = 20;

interface JobDetails extends JobRow {
  assignment_id: string;
  source_hash: string;
  code_hash: string;
  challenge_hash: string;
  revision: number;
}

function withJob(db: Database, ticket: string, use: (job: JobDetails) => void): void {
  db.transaction(() => {
    const job = db.get<JobDetails>`
      SELECT j.*, assignment_id, source_hash, code_hash, challenge_hash, revision
      FROM jobs j JOIN submissions s ON s.id = j.submission_id
      JOIN assignments a ON a.id = s.assignment_id WHERE ticket = ${ticket}`;
    if (job) use(job);
  });
}

function failuresOf({ tests, error }: Grade): string[] {
  if (error) return ['(it does not build)'];
  return tests
    .filter(({ status }) => status === 'failed')
    .map(({ name, group }) => (group === 'public' ? name : `${name} (${group})`));
}

function addGrading(db: Database, job: JobDetails, grade: Grade, machine: Machine): number {
  return db.run`
    INSERT INTO gradings (submission_id, challenge_hash, revision, made_at, is_copy, status, score,
      speedup, failed_tests, machine, grade)
    VALUES (${job.submission_id}, ${job.challenge_hash}, ${job.revision}, ${db.now()}, 0,
      ${grade.status}, ${grade.score},
      ${grade.status === 'graded' ? (grade.measures[0]?.speedup.value ?? null) : null},
      ${JSON.stringify(failuresOf(grade))}, ${JSON.stringify(machine)}, ${JSON.stringify(grade)})`;
}

/** A regrade that comes to nothing leaves the earlier mark standing, if that is of this version. */
function finish(db: Database, job: JobDetails, gradingId: number): void {
  db.run`
    UPDATE submissions SET grading_id = (
      SELECT id FROM gradings WHERE submission_id = ${job.submission_id}
        AND revision = ${job.revision} AND id IN (${gradingId}, submissions.grading_id)
      ORDER BY status = 'inconclusive', id DESC LIMIT 1)
    WHERE id = ${job.submission_id}`;
  db.run`DELETE FROM jobs WHERE id = ${job.id}`;
}

const isImprecise = ({ measures }: Grade): boolean =>
  measures.some(({ score }) => score.high - score.low > MAX_INTERVAL_POINTS);

export function storeGrade(db: Database, ticket: string, grade: Grade, machine: Machine): void {
  withJob(db, ticket, (job) => {
    const gradingId = addGrading(db, job, grade, machine);
    const wait = RETRY_MS[job.tries];
    const isSettled = grade.status !== 'inconclusive' && !isImprecise(grade);
    if (isSettled || wait === undefined) return finish(db, job, gradingId);
    db.run`
      UPDATE jobs SET ticket = ${newJobToken()}, tries = tries + 1, not_before = ${db.now() + wait}
      WHERE id = ${job.id}`;
  });
}

export function storeWorkerLoss(db: Database, ticket: string, machine: Machine): void {
  withJob(db, ticket, (job) => {
    db.run`UPDATE jobs SET losses = losses + 1, ticket = ${newJobToken()} WHERE id = ${job.id}`;
    if (job.losses + 1 < MAX_WORKER_LOSSES) return;
    const grade = inconclusive(`A grader was lost ${MAX_WORKER_LOSSES} times while grading this.`);
    finish(db, job, addGrading(db, job, grade, machine));
  });
}

/**
 * The same code gets the same mark, whoever sends it, so that sending it again is no lottery. A
 * failure is copied only for the very same source, since its report has line numbers.
 */
export function reuseDuplicateGrade(db: Database, ticket: string): boolean {
  let isSettled = false;
  withJob(db, ticket, (job) => {
    const duplicate = db.get<{ id: number }>`
      SELECT g.id FROM submissions s JOIN gradings g ON g.id = s.grading_id
      WHERE assignment_id = ${job.assignment_id} AND code_hash = ${job.code_hash}
        AND s.id != ${job.submission_id} AND revision = ${job.revision}
        AND made_at > ${job.regrade_at}
        AND (status = 'graded' OR (status = 'incorrect' AND source_hash = ${job.source_hash}))
      ORDER BY made_at DESC LIMIT 1`;
    if (!duplicate) return;
    const copy = db.run`
      INSERT INTO gradings (submission_id, is_copy, challenge_hash, revision, made_at, status,
        score, speedup, failed_tests, machine, grade)
      SELECT ${job.submission_id}, 1, challenge_hash, revision, made_at, status,
        score, speedup, failed_tests, machine, grade
      FROM gradings WHERE id = ${duplicate.id}`;
    finish(db, job, copy);
    isSettled = true;
  });
  return isSettled;
}
