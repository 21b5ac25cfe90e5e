// The people in a class.

import { newId, newSecret } from '../common/ids.ts';
import { RequestError } from '../common/request-error.ts';
import type { Database } from '../store/database.ts';
import { logChange } from '../store/history.ts';
import type { Account, Identity, Member } from '../store/rows.ts';
import { removeUnusedAccounts } from './accounts.ts';
import { newPseudonym } from './pseudonyms.ts';

export const BLANK_IDENTITY: Identity = {
  name: '',
  student_id: '',
  email: '',
  section: '',
  canvas: null,
};

const byName = new Intl.Collator('en', { numeric: true });

export const isStaff = ({ role }: Member): boolean => role !== 'learner';

export const memberById = (db: Database, id: string | null): Member | undefined =>
  db.get<Member>`SELECT * FROM members WHERE id = ${id}`;

export const memberFor = (db: Database, account: Account, classId: string): Member | undefined =>
  db.get<Member>`SELECT * FROM members WHERE account_id = ${account.id} AND class_id = ${classId}`;

export function membersOf(db: Database, classId: string): Member[] {
  const members = db.all<Member>`SELECT * FROM members WHERE class_id = ${classId}`;
  return members.sort((a, b) => byName.compare(a.name, b.name));
}

export const learnersOf = (db: Database, classId: string): Member[] =>
  membersOf(db, classId).filter((member) => !isStaff(member));

/** Adds a member. A member who has no account yet also gets an invitation link. */
export function addMember(
  db: Database,
  fields: Omit<Member, 'id' | 'pseudonym' | 'is_self_named'>,
): Member {
  const { class_id, account_id, role, standing, name, student_id, email, section, canvas } = fields;
  const id = newId();
  const is_self_named = standing === 'unmatched' ? 1 : 0;
  const pseudonym = newPseudonym(
    (one) =>
      db.number`SELECT 1 FROM members WHERE class_id = ${class_id} AND pseudonym = ${one}` > 0,
  );
  db.transaction(() => {
    db.run`
      INSERT INTO members (id, class_id, account_id, role, standing, name, student_id, email,
        section, pseudonym, canvas, is_self_named)
      VALUES (${id}, ${class_id}, ${account_id}, ${role}, ${standing}, ${name}, ${student_id},
        ${email}, ${section}, ${pseudonym}, ${canvas}, ${is_self_named})`;
    if (account_id) return;
    db.run`INSERT INTO links (token, kind, member_id) VALUES (${newSecret()}, 'member', ${id})`;
  });
  return { ...fields, id, pseudonym, is_self_named };
}

export function enrolAs(db: Database, member: Member, identity: Identity): void {
  const { name, student_id, email, section, canvas } = identity;
  db.run`
    UPDATE members SET standing = 'enrolled', name = ${name}, student_id = ${student_id},
      email = ${email}, section = ${section}, canvas = ${canvas}, is_self_named = 0
    WHERE id = ${member.id}`;
}

export function changeDetails(
  db: Database,
  actor: Member,
  member: Member,
  { name, student_id, email }: Pick<Identity, 'name' | 'student_id' | 'email'>,
): void {
  db.transaction(() => {
    db.run`
      UPDATE members SET name = ${name}, student_id = ${student_id}, email = ${email}
      WHERE id = ${member.id}`;
    logChange(db, actor, 'Changed their details', { member: member.id });
  });
}

export function setStanding(
  db: Database,
  actor: Member,
  member: Member,
  standing: 'enrolled' | 'dropped',
): void {
  if (isStaff(member))
    throw new RequestError('Only a learner can be dropped. Staff can be deleted.');
  db.transaction(() => {
    db.run`UPDATE members SET standing = ${standing} WHERE id = ${member.id}`;
    const text = standing === 'dropped' ? 'Dropped them' : 'Enrolled them';
    logChange(db, actor, text, { member: member.id });
  });
}

/** Deletes a member and all of their work, and also their account if it is in no other class. */
export function deleteMember(db: Database, actor: Member, member: Member): void {
  if (member.id === actor.id) {
    throw new RequestError('You cannot delete yourself from a class. Another instructor can.');
  }
  db.transaction(() => {
    db.run`DELETE FROM members WHERE id = ${member.id}`;
    db.run`
      DELETE FROM links WHERE made_by = ${member.account_id}
        AND member_id IN (SELECT id FROM members WHERE class_id = ${member.class_id}
          AND account_id IS NOT NULL)`;
    removeUnusedAccounts(db);
    logChange(db, actor, isStaff(member) ? 'Deleted a member of staff' : 'Deleted a learner');
  });
  db.truncateLog();
}
