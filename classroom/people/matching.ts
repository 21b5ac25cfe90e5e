// Matches learners who came by the join code to places on the roster that no account has claimed.

import { matchKey, nameKey } from '../common/match-keys.ts';
import { RequestError } from '../common/request-error.ts';
import type { Database } from '../store/database.ts';
import { logChange } from '../store/history.ts';
import type { Member } from '../store/rows.ts';
import { enrolAs, isStaff } from './members.ts';

export const unclaimedPlaces = (learners: Member[]): Member[] =>
  learners.filter(({ account_id, standing }) => !account_id && standing === 'enrolled');

const identifiers = ({ student_id, email }: Member): string[] =>
  [student_id, email].filter(Boolean).map(matchKey);

const withName = (member: Member): string[] => [...identifiers(member), nameKey(member.name)];

function finder(places: Member[], keys: (one: Member) => string[]): (joined: Member) => Member[] {
  const pairs = places.flatMap((place) => keys(place).map((key) => ({ key, place })));
  const index = Map.groupBy(pairs, ({ key }) => key);
  return (joined) => [
    ...new Set(keys(joined).flatMap((key) => index.get(key)?.map(({ place }) => place) ?? [])),
  ];
}

/**
 * Returns a search for unclaimed places that share an id, email or name with what a learner typed.
 */
export const likelyPlaceFinder = (learners: Member[]): ((joined: Member) => Member[]) =>
  finder(unclaimedPlaces(learners), withName);

/** Finds the learners whose id or email fits exactly one place, which no other learner's fits. */
export function unambiguousMatches(learners: Member[]): { joined: Member; place: Member }[] {
  const find = finder(unclaimedPlaces(learners), identifiers);
  const claims = learners
    .filter(({ standing }) => standing === 'unmatched')
    .flatMap((joined) => find(joined).map((place) => ({ joined, place })));
  const byPlace = Map.groupBy(claims, ({ place }) => place);
  const byJoined = Map.groupBy(claims, ({ joined }) => joined);
  return claims.filter(
    ({ joined, place }) => byPlace.get(place)?.length === 1 && byJoined.get(joined)?.length === 1,
  );
}

/** Gives an unclaimed place on the roster to a learner who came by the join code. */
export function matchToRoster(db: Database, actor: Member, joined: Member, place: Member): void {
  if (!joined.is_self_named) throw new RequestError(`${joined.name} is already matched.`, 409);
  if (place.class_id !== joined.class_id || isStaff(place) || place.account_id) {
    throw new RequestError('That place on the roster is not free.', 409);
  }
  if (db.number`SELECT count(*) FROM submissions WHERE member_id = ${place.id}` > 0) {
    throw new RequestError(`${place.name} already has work, which matching would lose.`, 409);
  }
  db.transaction(() => {
    db.run`UPDATE OR IGNORE extensions SET member_id = ${joined.id} WHERE member_id = ${place.id}`;
    db.run`UPDATE OR IGNORE overrides SET member_id = ${joined.id} WHERE member_id = ${place.id}`;
    db.run`UPDATE history SET member_id = ${joined.id} WHERE member_id = ${place.id}`;
    db.run`DELETE FROM members WHERE id = ${place.id}`;
    enrolAs(db, joined, place);
    logChange(db, actor, 'Matched their account to the roster', { member: joined.id });
  });
}
