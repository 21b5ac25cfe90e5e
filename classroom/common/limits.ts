import { MIB } from '../../engine/limits.ts';

/** docs/classroom.md states the same figures, and a test keeps them equal. */
export const CLASSROOM_LIMITS = {
  sourceBytes: 128 * 1024,
  /** A roster, or a challenge's zip, as uploaded. */
  uploadBytes: 2 * MIB,
  /** The same, once unzipped. */
  unzippedBytes: 32 * MIB,
  zipFiles: 200,
  rosterRows: 10_000,
  /** For one learner and one assignment: in the queue at once, and in all. */
  waitingSubmissions: 10,
  submissions: 200,
  nameLength: 200,
  commentLength: 5000,
} as const;
