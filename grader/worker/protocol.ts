// What passes between the classroom and a grader, through a pipe or through Redis.
import * as z from 'zod';
import { GRADE_STATUSES, type Grade } from '../../engine/grade/grade.ts';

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

export const orderSchema = z.object({
  version: z.literal(PROTOCOL),
  challenge: z.object({
    id: z.string(),
    files: z.array(z.object({ name: z.string(), text: z.string() })),
  }),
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

export const outcomeSchema = z.union([
  z.object({ declined: z.string() }),
  z.object({ grade: z.custom<Grade>((grade) => gradeSchema.safeParse(grade).success) }),
]);

export type Machine = z.infer<typeof machineSchema>;
export type Order = z.infer<typeof orderSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;

/** A grader that is up. It is given one order at a time. */
export interface Station {
  machine: Machine;
  /** Rejects if the grader is lost before it has answered. */
  run(order: Order): Promise<Outcome>;
}

/** Where the stations come from. */
export interface Pool {
  stations(): Station[];
  /** Says that there is work, or soon will be. */
  demand(): void;
  close(): Promise<void>;
}

/** No grading takes this long, even with every limit reached. */
export const LONGEST_JOB_MS = 30 * 60_000;
