import type { PublicChallenge } from '../../../engine/grade/challenge.ts';

/** What a challenge's page is given. */
export interface PageChallenge extends PublicChallenge {
  /** The names, among the site's assets, of the programs that every grading needs. */
  modules: Record<'examiner' | 'starter' | 'reference', string>;
}
