// A challenge as plain data: its id and its files. The classroom stores this, and each job carries
// it. The files are in the public format of a challenge folder, which every later release reads.
import * as z from 'zod';
import type { Challenge } from '../../engine/grade/challenge.ts';
import { challengeFrom, filesOf } from '../../engine/node/challenges.ts';

export const packedChallengeSchema = z.object({
  id: z.string(),
  files: z.array(z.object({ name: z.string(), text: z.string() })),
});

export type PackedChallenge = z.infer<typeof packedChallengeSchema>;

export function packChallenge(challenge: Challenge): PackedChallenge {
  return { id: challenge.id, files: filesOf(challenge) };
}

export function unpackChallenge({ id, files }: PackedChallenge): Challenge {
  const readers = files.map(({ name, text }) => [name, () => Buffer.from(text)] as const);
  return challengeFrom(new Map(readers), id, '');
}
