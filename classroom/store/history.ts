// The record of who changed what.
import type { Database } from './database.ts';
import type { Member } from './rows.ts';

export interface Change {
  actor: string;
  made_at: number;
  text: string;
  assignment: string | null;
  member: string | null;
}

export interface ChangeSubject {
  assignment?: string;
  member?: string;
}

/** The text never names the member, so that deleting them leaves nothing behind. */
export function logChange(
  db: Database,
  actor: Member,
  text: string,
  about: ChangeSubject = {},
): void {
  db.run`
    INSERT INTO history (class_id, assignment_id, member_id, actor, made_at, text)
    VALUES (${actor.class_id}, ${about.assignment ?? null}, ${about.member ?? null},
      ${actor.name}, ${db.now()}, ${text})`;
}

/** The latest first. */
export function changesIn(db: Database, classId: string, about: ChangeSubject = {}): Change[] {
  const { assignment = null, member = null } = about;
  return db.all<Change>`
    SELECT actor, made_at, text, a.title AS assignment, m.name AS member
    FROM history h
    LEFT JOIN assignments a ON a.id = h.assignment_id
    LEFT JOIN members m ON m.id = h.member_id
    WHERE h.class_id = ${classId}
      AND (${assignment} IS NULL OR h.assignment_id = ${assignment})
      AND (${member} IS NULL OR h.member_id = ${member})
    ORDER BY h.id DESC`;
}
