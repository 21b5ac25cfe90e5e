// An assignment keeps its own copy of a challenge's files, so an upgrade cannot change its marks.

import type { Challenge } from '../../engine/grade/challenge.ts';
import { challengeFrom, filesOf, MANIFEST } from '../../engine/node/challenges.ts';
import { requireValidFiles, type SourceFile } from '../../engine/source/project.ts';
import { sha256 } from '../ids.ts';
import { Refusal } from '../refusal.ts';
import type { Database } from '../store/database.ts';
import type { Flag } from '../store/rows.ts';
import { unzip } from '../unzip.ts';

/** A challenge in the public format of its files, which every later release reads. */
export interface Packed {
  id: string;
  files: SourceFile[];
}

export interface Chosen {
  challenge: Challenge;
  isPrivate: boolean;
}

export interface Stored extends Chosen {
  hash: string;
  packed: Packed;
}

export function unpack({ id, files }: Packed): Challenge {
  const readers = files.map(({ name, text }) => [name, () => Buffer.from(text)] as const);
  return challengeFrom(new Map(readers), id, '');
}

const pack = (challenge: Challenge): string =>
  JSON.stringify({ id: challenge.id, files: filesOf(challenge) } satisfies Packed);

export const versionOf = (challenge: Challenge): string => sha256(pack(challenge));

/** Returns its hash. */
export function storeChallenge(db: Database, { challenge, isPrivate }: Chosen): string {
  const { title, cores } = challenge.manifest;
  const hash = versionOf(challenge);
  db.run`
    INSERT OR IGNORE INTO challenges (hash, title, is_private, cores, content)
    VALUES (${hash}, ${title}, ${Number(isPrivate)}, ${cores}, ${pack(challenge)})`;
  return hash;
}

export function storedChallenge(db: Database, hash: string): Stored {
  const row = db.get<{ is_private: Flag; content: string }>`
    SELECT is_private, content FROM challenges WHERE hash = ${hash}`;
  if (!row) throw new Error(`The challenge ${hash} is missing.`);
  const packed: Packed = JSON.parse(row.content);
  return { hash, packed, challenge: unpack(packed), isPrivate: row.is_private === 1 };
}

/** A version that was replaced stays for as long as a grading names it. */
export function removeUnusedChallenges(db: Database): void {
  db.run`
    DELETE FROM challenges WHERE hash NOT IN (
      SELECT challenge_hash FROM assignments UNION SELECT challenge_hash FROM gradings)`;
}

/** The zip may hold the challenge's files, or the folder that they are in. */
export function challengeInZip(bytes: Uint8Array): Challenge {
  const isWanted = (path: string): boolean =>
    /\.(cpp|h|md|json)$/.test(path) && !/(^|[/\\])(__MACOSX|build|\.[^/\\]+)([/\\]|$)/.test(path);
  const entries = [...unzip(bytes, isWanted)].map(([path, content]) => ({
    path: path.replaceAll('\\', '/').replace(/^\.\//, ''),
    content,
  }));
  const manifests = entries.filter(({ path }) => `/${path}`.endsWith(`/${MANIFEST}`));
  if (manifests.length !== 1) {
    const found = `The zip must hold one ${MANIFEST}, and it has ${manifests.length}.`;
    throw new Refusal(`${found} Zip the folder that \`hotloop new\` wrote.`);
  }
  const folder = manifests[0]?.path.slice(0, -MANIFEST.length) ?? '';
  const readers = entries
    .filter(({ path }) => path.startsWith(folder))
    .map(({ path, content }) => [path.slice(folder.length), () => content] as const);
  const challenge = challengeFrom(new Map(readers), 'private', '');
  requireValidFiles(filesOf(challenge));
  return challenge;
}
