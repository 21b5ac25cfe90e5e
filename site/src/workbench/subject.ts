import type { PublicChallenge } from '../../../engine/grade/challenge.ts';
import type { Trusted } from '../../../engine/grade/projects.ts';

/** What a challenge's page is given. */
export interface PageChallenge extends PublicChallenge {
  /** Absent for a private challenge. The page then builds what it can from the public files. */
  modules?: Record<Trusted, string>;
}
