// The queue itself, which is a table. Graders are only ever lent a copy of one row's work.

import { type Machine, SANITIZERS } from '../../grader/worker/protocol.ts';
import { newId } from '../common/ids.ts';
import type { Database } from '../store/database.ts';
import type { JobRow, Member } from '../store/rows.ts';

export interface QueuedJob extends JobRow {
  assignment_id: string;
  code_hash: string;
}

export const newJobToken = (): string => newId(20);

export const jobOf = (db: Database, submissionId: string): JobRow | undefined =>
  db.get<JobRow>`SELECT * FROM jobs WHERE submission_id = ${submissionId}`;

/**
 * Learners take turns. A job joins the turn after the one that is being served, or after its owner's
 * last. So however many one learner sends, each holds the others up by one grading at most.
 */
export function queueSubmission(db: Database, submissionId: string, owner: Member): string {
  const ticket = newJobToken();
  db.run`
    INSERT INTO jobs (submission_id, ticket, regrade_at, turn)
    SELECT ${submissionId}, ${ticket}, 0, 1 + max((SELECT turn FROM queue), coalesce(max(turn), 0))
    FROM submissions s JOIN jobs j ON j.submission_id = s.id WHERE s.member_id = ${owner.id}`;
  return ticket;
}

/** Regrades wait behind every first grading. A result that is on its way no longer counts. */
export function queueRegrade(db: Database, submissionId: string): void {
  db.run`
    INSERT INTO jobs (submission_id, ticket, regrade_at, turn)
    VALUES (${submissionId}, ${newJobToken()}, ${db.now()}, 0)
    ON CONFLICT (submission_id) DO UPDATE SET ticket = excluded.ticket, not_before = 0, tries = 0,
      losses = 0, regrade_at = iif(regrade_at = 0, 0, excluded.regrade_at)`;
}

/** `running` are the code hashes being graded: the same code waits, and then gets the same mark. */
export function nextJob(
  db: Database,
  machine: Machine,
  running: string[],
  declined: string[] = [],
): QueuedJob | undefined {
  return db.get<QueuedJob>`
    SELECT j.*, s.assignment_id, s.code_hash
    FROM jobs j
    CROSS JOIN submissions s ON s.id = j.submission_id
    CROSS JOIN assignments a ON a.id = s.assignment_id
    CROSS JOIN challenges c ON c.hash = a.challenge_hash
    WHERE not_before <= ${db.now()} AND c.cores <= ${machine.cores}
      AND a.needs_sanitizers <= ${Number(machine.stages.includes(SANITIZERS))}
      AND s.code_hash NOT IN (SELECT value FROM json_each(${JSON.stringify(running)}))
      AND a.id NOT IN (SELECT value FROM json_each(${JSON.stringify(declined)}))
    ORDER BY regrade_at, turn, j.id LIMIT 1`;
}

export function advanceTurn(db: Database, { turn }: JobRow): void {
  db.run`UPDATE queue SET turn = ${turn} WHERE turn < ${turn}`;
}

/** 1 for the job at the front, which may be being graded. */
export function queuePosition(db: Database, job: JobRow): number {
  return db.number`
    SELECT count(*) FROM jobs
    WHERE (regrade_at, turn, id) <= (${job.regrade_at}, ${job.turn}, ${job.id})`;
}

export const queueLength = (db: Database): number => db.number`SELECT count(*) FROM jobs`;
