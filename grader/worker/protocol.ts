// The messages between the classroom and its grading workers, through a pipe or through Redis.
import * as z from 'zod';
import { GRADE_STATUSES, type Grade } from '../../engine/grade/grade.ts';
import { packedChallengeSchema } from './packed-challenge.ts';

export const PROTOCOL = 1;

/** The name of the one optional stage. Every worker runs the tests and the timing. */
export const SANITIZERS = 'sanitizers';

/**
 * Describes a worker's machine. It is constant while the worker runs, and is stored with each mark.
 */
export const machineSchema = z.object({
  name: z.string(),
  cpu: z.string(),
  architecture: z.string(),
  system: z.string(),
  cores: z.int(),
  engine: z.string(),
  toolchain: z.string(),
  /** The native compiler of the sanitizer stage. */
  compiler: z.string().optional(),
  stages: z.array(z.string()),
  /** Why the worker has no sanitizer stage, as a sentence for people. */
  lacks: z.string().optional(),
});

export const jobSchema = z.object({
  version: z.literal(PROTOCOL),
  challenge: packedChallengeSchema,
  stages: z.array(z.string()),
  source: z.string(),
});

const gradeSchema = z.looseObject({
  status: z.enum(GRADE_STATUSES),
  score: z.int().min(0).max(100).nullable(),
  message: z.string(),
  tests: z.array(z.looseObject({ name: z.string(), group: z.string(), status: z.string() })),
  measures: z.array(z.looseObject({})),
});

/** A worker declines a job that needs a stage or cores that it lacks, and says why. */
export const jobResultSchema = z.union([
  z.object({ declined: z.string() }),
  z.object({ grade: z.custom<Grade>((grade) => gradeSchema.safeParse(grade).success) }),
]);

export type Machine = z.infer<typeof machineSchema>;
export type Job = z.infer<typeof jobSchema>;
export type JobResult = z.infer<typeof jobResultSchema>;

/** How a child grader is started. The child gets these as JSON, in its one argument. */
export interface ChildSettings {
  /** The grader's name on the dashboard. The default is the host's name. */
  name?: string;
  /** A folder that the sandbox hides from submissions, in addition to Hotloop's own. */
  hiddenFolder?: string;
  /** False switches the sanitizer stage off. */
  sanitizers?: boolean;
}

/** A running grader, as the classroom sees it. A worker is given one job at a time. */
export interface Worker {
  machine: Machine;
  /** Rejects if the worker dies or goes silent before it has answered. */
  run(order: Job): Promise<JobResult>;
}

/** A source of workers: one child process, or any number of machines through Redis. */
export interface WorkerPool {
  /** The workers that are up now. */
  workers(): Worker[];
  /** Starts the pool's own worker, if it has one. Called when there is work, or soon will be. */
  ensureStarted(): void;
  close(): Promise<void>;
}

/** No grading takes this long, even if the submission runs into every time limit. */
export const JOB_TIMEOUT_MS = 30 * 60_000;
