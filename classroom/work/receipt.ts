// All that is known of one submission. As JSON, its names are public.
import { forLearner, type Grade } from '../../engine/grade/grade.ts';
import type { Machine } from '../../grader/worker/protocol.ts';
import type { Dispatcher } from '../queue/dispatcher.ts';
import { jobOf, placeOf } from '../queue/jobs.ts';
import type { Database } from '../store/database.ts';
import type { Grading, Submission } from '../store/rows.ts';
import { gradingsOf } from './submissions.ts';

export interface Evidence {
  made_at: string;
  challenge_version: string;
  /** Whether it is that of another submission with the same code. */
  is_copy: boolean;
  /** Whether it is the one that counts. */
  stands: boolean;
  machine: Machine;
  grade: Grade;
}

export interface Receipt {
  id: string;
  received_at: string;
  /** The SHA-256 of the source, in UTF-8 with Unix line endings. */
  source_hash: string;
  state: 'waiting' | 'grading' | 'retrying' | 'finished';
  /** 1 at the front of the queue. */
  place: number | null;
  /** During a regrade, the earlier one. */
  grade: Grade | null;
  /** Every try, with its seeds, samples and machine. Only staff get these. */
  gradings?: Evidence[];
}

export function receiptFor(
  { db, dispatcher }: { db: Database; dispatcher: Dispatcher },
  submission: Submission,
  reader: 'learner' | 'staff',
): Receipt {
  const { id, received_at, source_hash, grading_id } = submission;
  const evidence = (grading: Grading): Evidence => ({
    made_at: new Date(grading.made_at).toISOString(),
    challenge_version: grading.challenge_hash,
    is_copy: grading.is_copy === 1,
    stands: grading.id === grading_id,
    machine: JSON.parse(grading.machine),
    grade: JSON.parse(grading.grade),
  });
  const gradings = gradingsOf(db, submission).map(evidence);
  const grade = gradings.find(({ stands }) => stands)?.grade ?? null;
  const job = jobOf(db, id);
  const waits = job?.tries ? 'retrying' : 'waiting';
  return {
    id,
    received_at: new Date(received_at).toISOString(),
    source_hash,
    state: job ? (dispatcher.isGrading(id) ? 'grading' : waits) : 'finished',
    place: job ? placeOf(db, job) : null,
    ...(reader === 'staff' ? { grade, gradings } : { grade: grade && forLearner(grade) }),
  };
}
