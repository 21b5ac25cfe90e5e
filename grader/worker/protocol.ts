// What passes between the classroom and a grader, through a pipe or through Redis.
import * as z from 'zod';
import { GRADE_STATUSES, type Grade } from '../../engine/grade/grade.ts';
import { packedChallengeSchema } from './packed-challenge.ts';

export const PROTOCOL = 1;

/** Every grader runs the tests and the timing. A stage beyond those is named here. */
export const SANITIZERS = 'sanitizers';

/** It does not change while a grader runs, and is kept with each mark. */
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
  /** Why it has no sanitizer stage. */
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

/** A grader that is up. It is given one order at a time. */
export interface Worker {
  machine: Machine;
  /** Rejects if the grader is lost before it has answered. */
  run(order: Job): Promise<JobResult>;
}

/** Where the stations come from. */
export interface WorkerPool {
  workers(): Worker[];
  /** Says that there is work, or soon will be. */
  ensureStarted(): void;
  close(): Promise<void>;
}

/** No grading takes this long, even with every limit reached. */
export const JOB_TIMEOUT_MS = 30 * 60_000;
