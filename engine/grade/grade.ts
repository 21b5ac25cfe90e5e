// What a grading comes to. This is the JSON of `hotloop grade`, so its names are public.
import type { Failure } from '../errors.ts';
import type { Estimate } from '../measure/statistics.ts';

export const GRADE_STATUSES = ['graded', 'incorrect', 'inconclusive'] as const;
export const ROLES = ['starter', 'submission', 'reference'] as const;
export type Role = (typeof ROLES)[number];

export interface CaseDetail {
  input: { name: string; value: string }[];
  expected?: string;
  actual?: string;
  /** What the solution printed during the case. */
  output?: string;
}

export interface TestResult extends Partial<CaseDetail> {
  name: string;
  group: 'public' | 'hidden' | 'workload';
  /** `skipped` follows a case that ran into a limit. */
  status: 'passed' | 'failed' | 'skipped';
  message?: string;
  /** If the solution crashed, hit a limit or was stopped by a sanitizer. */
  error?: Failure;
}

/** One scored quantity. Times are in nanoseconds. */
export interface Measured extends Record<Role, Estimate> {
  of: 'time' | 'worst-case' | 'count';
  name: string;
  /** How many times better than the starter the submission is, and the reference. */
  speedup: Estimate;
  reference_speedup: Estimate;
  score: Estimate;
  /** Each round's figure. */
  rounds: Record<Role, number[]>;
}

export interface SanitizerStage {
  status: 'passed' | 'failed' | 'skipped' | 'inconclusive';
  message: string;
}

export interface Grade {
  status: (typeof GRADE_STATUSES)[number];
  /** From 0 to 100. It is null when inconclusive, which is not a zero. */
  score: number | null;
  message: string;
  tests: TestResult[];
  measures: Measured[];
  /** If the submission did not build, or did not start. */
  error?: Failure;
  sanitizers?: SanitizerStage;
  notes: string[];
  /** In hexadecimal: that of the hidden tests, and then that of each round. */
  seeds: string[];
  parallelism?: number;
}

const NOTHING = { tests: [], measures: [], notes: [], seeds: [] };

export function incorrect(message: string, more: Partial<Grade> = {}): Grade {
  return { ...NOTHING, ...more, status: 'incorrect', score: 0, message };
}

export function inconclusive(message: string, more: Partial<Grade> = {}): Grade {
  return { ...NOTHING, ...more, status: 'inconclusive', score: null, message };
}

/** For a learner's eyes: of a hidden test, only its name and whether it passed. */
export function withoutSecrets(grade: Grade): Grade {
  const tests = grade.tests.map((test): TestResult => {
    const { name, group, status } = test;
    return group === 'hidden' ? { name, group, status } : test;
  });
  return { ...grade, tests };
}

/** The same, and more: a fault in a challenge is reported in words that may quote its reference. */
export function forLearner(grade: Grade): Grade {
  const isAboutTheirCode = grade.status !== 'inconclusive' || /^(It|Built) /.test(grade.message);
  const message = isAboutTheirCode
    ? grade.message
    : 'The fault is in the grader, not in your code.';
  // The grader's advice on noise is for whoever runs it.
  return { ...withoutSecrets(grade), seeds: [], message: message.replace(/ Close other .*$/, '') };
}
